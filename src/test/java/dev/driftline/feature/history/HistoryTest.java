package dev.driftline.feature.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.load.Requests;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.secrets.SecretNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryTest {
  private static final StackId SHOP = new StackId("shop", "edge");

  @TempDir Path home;

  @Test
  void readsAndRestoresWhatVersionOneWrote() throws IOException, SQLException {
    try (InputStream dump = HistoryTest.class.getResourceAsStream("version-1.sql")) {
      execute(new String(dump.readAllBytes(), UTF_8));
    }
    Files.writeString(
        home.resolve("compose.yaml"),
        "services: {web: {image: other, environment: {TOKEN: new-token}}}");
    Project present =
        ComposeLoader.load(
            Requests.local(home, "shop", Map.of("DB_PASS", "new-pass")), new FolderFiles());
    History history = new History(computer(), Path.of("/srv/ops/driftline.yaml"));

    Entry entry = history.entry(1);
    Project restored =
        history.point(entry.after()).orElseThrow().restore(present, new SecretNames(List.of()));

    assertThat(entry.stack()).isEqualTo(SHOP);
    assertThat(entry.start().who()).isEqualTo("deploy");
    assertThat(entry.outcome()).isEqualTo(Entry.Outcome.SUCCEEDED);
    assertThat(entry.operations())
        .contains(new Entry.Line("create", "shop-web-1", "it has no container", "done"));
    assertThat(entry.images().getFirst().exact()).startsWith("lab/app:1 (sha256:");
    assertThat(Json.stringMap(restored.service("web").path("environment")))
        .isEqualTo(Map.of("MODE", "safe", "DB", "pg://app:new-pass@db/shop", "TOKEN", "new-token"));
  }

  @Test
  void manyWritersAndReadersShareANewStore() {
    List<CompletableFuture<Long>> ids =
        IntStream.range(0, 8)
            .mapToObj(_ ->
                CompletableFuture.supplyAsync(
                    () -> {
                      long id = add(history(), null);
                      return history().entry(id).id();
                    },
                    work -> Thread.ofPlatform().start(work)))
            .toList();

    assertThat(ids.stream().map(CompletableFuture::join))
        .containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L);
  }

  @Test
  void readingCreatesNothingAndWorkspacesAreKeptApart() {
    assertThat(history().list(Set.of(), Set.of(), History.ALL)).isEmpty();
    assertThat(StateFolder.of(computer()).path()).doesNotExist();

    add(new History(computer(), home.resolve("other.yaml")), null);

    assertThat(history().list(Set.of(), Set.of(), History.ALL)).isEmpty();
    assertThat(new History(computer(), null).list(Set.of("shop"), Set.of("edge"), History.ALL))
        .hasSize(1);
  }

  @Test
  void thePreviousStateIsTheLastThatDiffers() {
    Stream.of("a", "b", "b").forEach(point -> add(history(), point));
    assertThat(history().previous(SHOP).orElseThrow().entry()).isEqualTo(1);

    add(history(), null);
    assertThat(history().previous(SHOP).orElseThrow().entry()).isEqualTo(3);
  }

  /**
   * Each entry is the state before it and after it, oldest first. A dash is none, and "!" a
   * failure.
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a first deploy                     | -a       |
          the first sync of another's deploy | ab       | what ran before entry 1
          a sync after a sync                | -a ab    | entry 1
          someone else deployed between      | -a cd    | what ran before entry 2
          a redeploy is passed over          | ab bb    | what ran before entry 1
          a retirement                       | a-       | what ran before entry 1
          a failure                          | -a a!    | entry 1
          a failure after another's deploy   | -a c!    | what ran before entry 2
          a failure and its vain retry       | -a a! m! | entry 1
          """)
  void aRollbackReturnsToWhatRanBeforeTheLatestChange(
      String name, String entries, String expected) {
    for (String entry : entries.split(" ", -1)) {
      Entry.Start start =
          new Entry.Start(
              history().workspace(),
              SHOP,
              Entry.Purpose.SYNC,
              List.of(),
              "deploy",
              Instant.EPOCH,
              null,
              null);
      history()
          .add(
              new Entry(
                  0,
                  start,
                  entry.endsWith("!") ? Entry.Outcome.FAILED : Entry.Outcome.SUCCEEDED,
                  null,
                  "",
                  List.of(),
                  List.of(),
                  entry.matches(".\\w") ? entry.substring(1) : null,
                  entry.startsWith("-") ? null : new State(entry.substring(0, 1), List.of(), null)),
              null);
    }

    assertThat(history().previous(SHOP).map(Goal.Rollback::describe))
        .isEqualTo(Optional.ofNullable(expected));
  }

  @Test
  void anEntryWrittenUnderNarrowerRulesIsReadMasked() {
    Entry.Start start =
        new Entry.Start(
            history().workspace(),
            SHOP,
            Entry.Purpose.SYNC,
            List.of(),
            "deploy",
            Instant.EPOCH,
            null,
            null);
    history()
        .add(
            new Entry(
                0,
                start,
                Entry.Outcome.FAILED,
                null,
                "It printed AUTH=abc",
                List.of(new Entry.Line("run", "mysqldump -pabc", "before_sync", "failed")),
                List.of(),
                null,
                null),
            null);

    assertThat(history().entry(1).message()).isEqualTo("It printed AUTH=(secret)");
    assertThat(history().entry(1).operations().getFirst().target())
        .isEqualTo("mysqldump -p(secret)");
  }

  @Test
  void aNewerStoreIsLeftAsItIs() throws SQLException {
    execute("PRAGMA user_version = 2");

    assertThatThrownBy(() -> add(history(), null))
        .isInstanceOf(DriftlineException.class)
        .hasMessageContaining("Update Driftline");
  }

  @Test
  void aFolderThatCannotBeWrittenIsNamed() throws IOException {
    Files.writeString(StateFolder.of(computer()).path(), "a file in the folder's place");

    assertThatThrownBy(() -> add(history(), null))
        .isInstanceOf(DriftlineException.class)
        .hasMessageContaining("DRIFTLINE_HOME");
  }

  private void execute(String sql) throws SQLException {
    StateFolder state = StateFolder.of(computer());
    state.touch(History.FILE);
    try (Connection connection =
            DriverManager.getConnection(
                "jdbc:sqlite:" + state.path().resolve(History.FILE).toUri());
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    }
  }

  private static long add(History history, String point) {
    Entry.Start start =
        new Entry.Start(
            history.workspace(),
            SHOP,
            Entry.Purpose.SYNC,
            List.of(),
            "deploy",
            Instant.EPOCH,
            null,
            null);
    return history.add(
        new Entry(0, start, Entry.Outcome.SUCCEEDED, null, "", List.of(), List.of(), point, null),
        null);
  }

  private History history() {
    return new History(computer(), home.resolve("driftline.yaml"));
  }

  private Computer computer() {
    return new Computer(Map.of("DRIFTLINE_HOME", "a state?mode=ro #1"), home, home);
  }
}
