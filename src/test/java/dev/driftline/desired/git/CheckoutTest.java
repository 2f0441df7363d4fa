package dev.driftline.desired.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.Origin;
import dev.driftline.desired.source.OutsideSource;
import dev.driftline.desired.source.WorkFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckoutTest {
  private static final Path ROOT = Path.of("/infra.git");

  @TempDir Path home;
  private Repo repo;

  @BeforeEach
  void create() {
    repo = new Repo(home, "infra é");
  }

  @Test
  void resolvesEveryKindOfRefAndLeavesTheCheckoutAlone() {
    String first = repo.commit("First", "echo one >file");
    repo.sh("git tag light; git tag -am Release heavy; git branch team/old");
    String request = repo.commit("Request", "echo three >file");
    repo.sh("git update-ref refs/pull/7/head HEAD; git reset -q --hard HEAD~");
    String second = repo.commit("Second", "echo two >file");
    repo.sh(
        "git worktree add -q ../side -b side; git clone -q --bare . ../bare.git; echo uncommitted >file");
    String listing = "find . -printf '%p %T@ %s\\n' | sort";
    String before = repo.sh(listing);

    Map.of(
            "main",
            second,
            "HEAD",
            second,
            "refs/heads/main",
            second,
            "light",
            first,
            "heavy",
            first,
            "team/old",
            first,
            first,
            first,
            first.substring(0, 8),
            first,
            "pull/7/head",
            request)
        .forEach((ref, id) -> assertThat(repo.checkout(ref).commit().id()).as(ref).isEqualTo(id));
    for (String url : List.of("side", "bare.git", "file://" + repo.folder)) {
      assertThat(Repo.text(Repo.source(Repo.computer(home), url, "main", false).checkout(), "file"))
          .as(url)
          .isEqualTo("two");
    }
    assertThat(repo.sh(listing)).isEqualTo(before);
    assertThat(repo.sh("stat -c %a ../state/git")).isEqualTo("700");
  }

  @Test
  void followsAForcePushAndStillKnowsTheOldCommit() {
    repo.commit("First", "echo one >file");
    String dropped = repo.commit("Second", "echo two >file");
    assertThat(repo.checkout("main").fetch().forcedFrom()).isNull();
    repo.sh("git reset -q --hard HEAD~");
    repo.commit("Other", "echo other >file");

    Checkout now = repo.checkout("main");

    assertThat(Repo.text(now, "file")).isEqualTo("other");
    assertThat(now.fetch().forcedFrom()).isEqualTo(dropped);
    assertThat(Repo.text(now.at(dropped).orElseThrow(), "file")).isEqualTo("two");
    assertThat(now.descendsFrom(now.at(dropped).orElseThrow())).isFalse();
  }

  @Test
  void fetchesOnceUntilItExpiresAndNeverOffline() {
    String first = repo.commit("First", "true");
    Supplier<GitSource> offline =
        () -> Repo.source(Repo.computer(home), repo.folder.toString(), "main", true);
    assertThatThrownBy(() -> offline.get().checkout())
        .hasMessageContaining("has not been fetched yet");
    GitSource source = repo.checkout("main").source();
    String second = repo.commit("Second", "true");

    assertThat(source.checkout().commit().id()).isEqualTo(first);
    assertThat(offline.get().checkout().commit().id()).isEqualTo(first);
    source.repositories().expire();
    assertThat(source.checkout().commit().id()).isEqualTo(second);
  }

  @Test
  void sharesAMirrorBetweenReaders() {
    String id = repo.commit("First", "echo one >file");
    List<GitSource> readers =
        Stream.generate(
                () -> Repo.source(Repo.computer(home), repo.folder.toString(), "main", false))
            .limit(6)
            .toList();
    readers.forEach(GitSource::prefetch);
    assertThat(readers)
        .allSatisfy(reader -> assertThat(reader.checkout().commit().id()).isEqualTo(id));
  }

  @Test
  void knowsWhatItHoldsAndWhoChangedIt() {
    String first =
        repo.commit(
            "First",
            "mkdir -p conf/sub; printf 'a\\nb\\n' >conf/app; echo x >conf/sub/run; chmod +x conf/sub/run; ln -s app conf/link");
    String second = repo.commit("Second", "printf 'a\\nc\\n' >conf/app");
    repo.sh(
        "git checkout -qb later; echo later >conf/app; git commit -qam Later; echo u >conf/untracked");
    Checkout checkout = repo.checkout("main");
    Path app = ROOT.resolve("conf/app");

    assertThat(checkout.filesUnder(ROOT.resolve("conf")))
        .containsExactly(app, ROOT.resolve("conf/sub/run"));
    assertThat(
            Stream.of("conf", "conf/link", "conf/untracked", "../x")
                .map(ROOT::resolve)
                .map(checkout::holds))
        .containsExactly(true, true, false, false);
    assertThat(
            Stream.of("a\nb\n", "a\nc\n", "x\n", "later\n", "")
                .map(text -> checkout.everHeld(app, text.getBytes(UTF_8))))
        .containsExactly(true, true, false, false, false);
    assertThat(Stream.of(app, ROOT.resolve("conf/sub/run")).map(checkout::isExecutable))
        .containsExactly(false, true);
    assertThat(
            Stream.of(1, 2)
                .map(line ->
                    checkout.blame(new Origin(ROOT.resolve("conf/link"), line)).orElseThrow().id()))
        .containsExactly(first, second);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          absolute link     | ln -s "$HOME/private" x           | x
          relative link     | ln -s ../private x                | x
          link to a folder  | ln -s .. up                       | up/private
          two harmless links| mkdir d; ln -s .. d/up; ln -s d/up/.. out | out/private
          a loop            | ln -s a b; ln -s b a              | a
          dots              | true                              | ../private
          """)
  void readsNothingOutside(String name, String script, String path) {
    repo.commit("First", "echo private >../private; " + script);
    Checkout checkout = repo.checkout("main");

    assertThatThrownBy(() -> Repo.text(checkout, path)).isInstanceOf(OutsideSource.class);
    try (WorkFolder scratch = checkout.scratch(ROOT, null)) {
      assertThat(scratch.path().resolve(path)).doesNotExist();
    }
  }

  @Test
  void givesEachCommandItsOwnCopyWithTheOverlay() {
    repo.commit(
        "First",
        "mkdir -p stacks/a lib ../overlay; echo lib >lib/file; echo git >stacks/a/both; ln -s ../../lib/file stacks/a/link; echo over | tee ../overlay/both >../overlay/.env");
    Checkout checkout = repo.checkout("main");
    for (int run = 0; run < 2; run++) {
      WorkFolder scratch = checkout.scratch(ROOT.resolve("stacks/a"), home.resolve("overlay"));
      try (scratch) {
        assertThat(
                Repo.run(
                    home,
                    scratch.path(),
                    "echo $(cat both link .env ../../lib/file); echo dirty >both"))
            .isEqualTo("git lib over lib");
      }
      assertThat(scratch.path()).doesNotExist();
    }
    assertThat(home.resolve("overlay/.env")).hasContent("over");
  }

  @Test
  void removesTheCopiesOfAProcessThatWasKilled() {
    repo.commit(
        "First", "d=../state/git/v1/checkouts/killed; mkdir -p $d; touch $d/lock $d/file file");
    assertThat(repo.checkout("main").export().resolve("file")).exists();
    assertThat(home.resolve("state/git/v1/checkouts/killed")).doesNotExist();
  }

  @Test
  void readsASubmoduleAtItsPinnedCommitButNoOtherRepositoryOfThisComputer() {
    Repo library = new Repo(home, "library");
    String pinned = library.commit("Pinned", "echo pinned >file");
    repo.commit(
        "First", "echo own >own; git -c protocol.file.allow=always submodule add ../library lib");
    library.commit("Later", "echo later >file");
    repo.sh("git clone -q --bare . ../bare.git");
    Supplier<Checkout> bare =
        () -> Repo.source(Repo.computer(home), "bare.git", "main", false).checkout();

    assertThat(Repo.text(repo.checkout("main"), "lib/file")).isEqualTo("pinned");
    assertThat(
            repo.checkout("main").blame(new Origin(ROOT.resolve("lib/file"), 1)).orElseThrow().id())
        .isEqualTo(pinned);
    assertThat(Repo.text(bare.get(), "own")).isEqualTo("own");
    assertThatThrownBy(() -> Repo.text(bare.get(), "lib/file"))
        .hasMessageContaining("submodule lib: it leads outside the repository");
    repo.sh("git config --global protocol.file.allow always");
    assertThat(Repo.text(bare.get(), "lib/file")).isEqualTo("pinned");
  }

  @Test
  void fetchesASubmoduleFromBesideItsParentOnAServer() throws Exception {
    new Repo(home, "library").commit("Pinned", "echo pinned >file");
    repo.commit("First", "git -c protocol.file.allow=always submodule add ../library lib");
    repo.sh(
        "git clone -q --bare . ../bare.git; git config --global credential.helper '!f() { echo username=ops; echo password="
            + WebServer.PASSWORD
            + "; }; f'");
    try (WebServer server = new WebServer(home, false)) {
      assertThat(
              Repo.text(
                  Repo.source(Repo.computer(home), server.url("", "bare.git"), "main", false)
                      .checkout(),
                  "lib/file"))
          .isEqualTo("pinned");
    }
  }

  @Test
  void refusesAnLfsPointerInPlaceOfItsFile() {
    repo.commit("First", "echo version https://git-lfs.github.com/spec/v1 >big");
    assertThatThrownBy(() -> Repo.text(repo.checkout("main"), "big"))
        .hasMessageContaining("Git LFS");
  }

  @ParameterizedTest(name = "{1} from {0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          git@example.com:ops/infra.git      | ../lib.git       | git@example.com:ops/lib.git
          git@example.com:infra.git          | ../lib.git       | git@example.com:lib.git
          https://example.com/ops/infra/     | ../../../../lib  | https://example.com/lib
          ssh://git@example.com:22/ops/infra | ./lib            | ssh://git@example.com:22/ops/infra/lib
          /srv/git/infra                     | ../lib           | /srv/git/lib
          """)
  void resolvesASubmodulesAddress(String parent, String written, String expected) {
    assertThat(new Remote(parent).resolve(written)).isEqualTo(expected);
  }
}
