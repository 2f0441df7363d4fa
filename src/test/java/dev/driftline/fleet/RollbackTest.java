package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.history.History;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.ContainerdLab;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
@ExtendWith(ContainerdLab.class)
class RollbackTest {
  private static final String COMPOSE =
      """
      services:
        web:
          image: IMAGE
          environment: {MODE: one, DB: 'pg://app:${DB_PASS}@db/one'}
        cache:
          image: lab/app:1
      """;

  @TempDir Path home;
  private TestStack stack;
  private String tag;

  @BeforeEach
  void write() {
    stack = new TestStack(home, COMPOSE).write(".env", "DB_PASS=first-planted");
    tag = Lab.REGISTRY + "/" + stack.name + ":live";
    stack.edit("IMAGE", tag);
  }

  @AfterEach
  void clean() {
    stack.close();
    stack.sh(
        "docker images -a --format '{{.Repository}} {{.ID}}' | grep $P | cut -d' ' -f2 | xargs -r docker rmi -f");
  }

  @Test
  void returnsByDigestToTheEarlierConfigurationWithTodaysSecrets() {
    String first = publish("first");
    stack.assertSyncs();
    String cache = stack.inspect("cache-1", "{{.Id}}");
    publish("second");
    stack.edit("one", "two").write(".env", "DB_PASS=second-planted").assertSyncs();
    stack.sh("docker rmi -f " + first);

    PlanOptions back =
        PlanOptions.SYNC.toward(history().previous(new StackId(stack.name, "h1")).orElseThrow());
    assertThat(stack.steps(back))
        .hasSize(3)
        .endsWith("backup web-1", "recreate web-1")
        .first()
        .asString()
        .startsWith("pull " + tag + "@sha256:");
    assertThat(stack.plan(back).cautions().getFirst()).startsWith("Data is not restored");
    SyncOutcome outcome = stack.sync(back, new RecordingListener());

    assertThat(outcome.message()).contains("is back at what ran before entry 2");
    assertThat(outcome.after().sync()).isEqualTo(SyncState.DRIFTED);
    assertThat(stack.inspect("web-1", "{{.Image}} {{.Config.Env}}"))
        .contains(first, "MODE=one", "pg://app:second-planted@db/one");
    assertThat(stack.inspect("cache-1", "{{.Id}}")).isEqualTo(cache);
    assertThat(stack.steps(back)).isEmpty();
    assertThat(history().entry(3).title()).isEqualTo("rollback of 2");
    assertThat(stored(stack.computer())).contains("MODE").doesNotContain("planted");

    stack.write(".env", "");
    assertThat(stack.plan(toward(2)).operations()).isEmpty();
    assertThat(stack.plan(toward(2)).before().findings().getFirst().message())
        .contains("cannot be resolved now: DB_PASS");
  }

  @Test
  void anImageFromNoRegistryIsFoundByItsIdAndBrokenFilesDoNotMatter() {
    String first = make("first");
    stack.edit(", DB: 'pg://app:${DB_PASS}@db/one'", "").assertSyncs();
    make("second");
    stack.assertSyncs();
    stack.write("compose.yaml", "services: [");

    stack.assertSyncs(toward(1));

    assertThat(stack.inspect("web-1", "{{.Image}}")).isEqualTo(first);
    stack.sh("docker rmi -f $(docker inspect -f '{{.Id}}' " + tag + ")");
    if (stack.lab.hasContainerdStore()) {
      // That store gives every image a digest, so only the registry can tell.
      assertThat(stack.sync(toward(2), new RecordingListener()).succeeded()).isFalse();
      assertThat(stack.inspect("web-1", "{{.Image}} {{.State.Status}}"))
          .isEqualTo(first + " running");
    } else {
      assertThat(stack.plan(toward(2)).before().findings().getFirst().message())
          .contains("is gone from the host");
    }
  }

  @Test
  void aFailedSyncIsRecordedAndIsNoStateToReturnTo() {
    make("first");
    stack.assertSyncs();
    stack.settlingLonger().edit("environment:", "command: ['false']\n    environment:");

    assertThat(stack.sync().succeeded()).isFalse();

    assertThat(history().entry(2).outcome()).isEqualTo(Entry.Outcome.FAILED);
    assertThat(history().previous(new StackId(stack.name, "h1")).orElseThrow().entry())
        .isEqualTo(1);
    assertThatThrownBy(() -> stack.plan(toward(2))).hasMessageContaining("no state to return to");
  }

  @Test
  void aStackFromGitReturnsToItsCommit() {
    try (GitStack git = new GitStack(home)) {
      git.with("remote_dir: " + home.resolve("remote"));
      String compose =
          """
          services:
            a:
              image: lab/app:1
              network_mode: none
              volumes: ['./app.conf:/app.conf:ro']
              environment: {MODE: one, KEY: 'secret://key'}
          secrets: {key: {file: key.txt}}\
          """;
      git.sh("echo one > app.conf; printf first-planted > key.txt");
      String first = git.commit("First", compose);
      git.assertSyncs();
      git.sh("echo two > app.conf; printf second-planted > key.txt");
      git.commit("Second", compose.replace("MODE: one", "MODE: two"));
      git.assertSyncs();

      try (Fleet fleet = git.fleet(git.access(false))) {
        SyncOutcome outcome =
            fleet.apply(
                fleet.plan(Scope.of(git.id()), toward(1)).getFirst(), new RecordingListener());
        assertThat(outcome.message()).contains("is back at entry 1");
      }

      assertThat(git.sh("docker inspect -f '{{.Config}}' $P-a-1"))
          .contains("MODE=one", "KEY=second-planted", "dev.driftline.commit:" + first);
      assertThat(git.sh("docker exec $P-a-1 cat /app.conf")).isEqualTo("one");
      assertThat(stored(git.computer())).doesNotContain("planted");
      assertThat(new History(git.computer(), git.workspaceFile()).entry(3).start().commit())
          .isEqualTo(first);
    }
  }

  static String stored(Computer computer) {
    return new String(
        StateFolder.of(computer).read("history.db").orElseThrow(), StandardCharsets.ISO_8859_1);
  }

  private History history() {
    return new History(stack.computer(), stack.workspaceFile());
  }

  private static PlanOptions toward(long entry) {
    return PlanOptions.SYNC.toward(Goal.Rollback.to(entry));
  }

  /** Moves the tag to a new image, and returns that one's ID. */
  private String make(String version) {
    return stack.sh(
        "c=$(docker create lab/app:1); docker commit -c 'LABEL v=%s' $c %s; docker rm -v $c >/dev/null"
            .formatted(version, tag));
  }

  private String publish(String version) {
    String id = make(version);
    stack.sh("docker push -q " + tag);
    return id;
  }
}
