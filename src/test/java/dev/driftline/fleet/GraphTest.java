package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.Timing;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What only an engine shows of steps that run side by side. {@link ScheduleTableTest} has their
 * order.
 */
@EngineTest
class GraphTest {
  private static final String APP =
      "x-app: &app {image: 'lab/app:1', network_mode: none, environment: {R: old}}\n";

  @TempDir Path home;

  /** Each is healthy only once it has seen the other's new container. */
  @Test
  void independentServicesSettleTogether() {
    String compose =
        APP
            + """
            services:
              a: {<<: *app, volumes: ['./seen:/seen'], command: [sh, -c, 'touch /seen/a-$$R; trap exit TERM; sleep 999 & wait'], healthcheck: {test: 'test -e /seen/b-$$R', interval: 1s, start_period: 1m}}
              b: {<<: *app, volumes: ['./seen:/seen'], command: [sh, -c, 'touch /seen/b-$$R; trap exit TERM; sleep 999 & wait'], healthcheck: {test: 'test -e /seen/a-$$R', interval: 1s, start_period: 1m}}
            """;
    try (TestStack stack = new TestStack(home, compose).up()) {
      stack.edit("R: old", "R: new").assertSyncs();
    }
  }

  @Test
  void aFailureTakesDependantsBackFirstAndStartsNothingNew() {
    String compose =
        APP
            + """
            services:
              db: {<<: *app, command: [sh, -c, 'trap exit TERM; [ $$R = old ] && sleep 999 || sleep 6 & wait; exit 1']}
              web: {<<: *app, depends_on: [db]}
              worker: {<<: *app, deploy: {replicas: 2}}
            """;
    try (TestStack stack = new TestStack(home, compose).settlingFor(12).up()) {
      String ids = "docker ps -q --no-trunc -f label=com.docker.compose.project=$P | sort";
      String before = stack.sh(ids);
      String untouched = stack.inspect("worker-2", "{{.State.StartedAt}}");

      SyncOutcome outcome = stack.edit("R: old", "R: new").sync();

      assertThat(outcome.message()).contains("db-1 exited with 1", "db, web, worker runs again");
      assertThat(stack.sh(ids)).isEqualTo(before);
      assertThat(stack.inspect("worker-2", "{{.State.StartedAt}}")).isEqualTo(untouched);
      assertThat(Instant.parse(stack.inspect("web-1", "{{.State.StartedAt}}")))
          .isAfter(Instant.parse(stack.inspect("db-1", "{{.State.StartedAt}}")));
    }
  }

  @Test
  void aSoakCatchesALateFailureAndATimeoutEndsAWait() {
    String compose =
        APP
            + "services: {a: {<<: *app, command: [sh, -c, 'trap exit TERM; sleep 999 & wait; exit 1']}}";
    try (TestStack stack = new TestStack(home, compose).settlingFor(0).up()) {
      assertThat(sync(stack.edit("999", "2"), new Timing(Duration.ofMinutes(1), null)))
          .contains("exited with 1", "runs again");

      stack
          .edit("sleep 2", "sleep 999")
          .edit("command:", "healthcheck: {test: [CMD, 'false'], interval: 1h}, command:");
      assertThat(sync(stack, new Timing(Duration.ZERO, Duration.ofSeconds(1))))
          .contains("is not healthy after", "runs again");
    }
  }

  @Test
  void startFirstHandsTheNamesOverOnlyOnceHealthy() {
    String compose =
        """
        services:
          web:
            image: lab/app:1
            tmpfs: [/data]
            networks: {default: {aliases: [shop]}}
            command: [sh, -c, 'echo old >/data/index.html; trap exit TERM; httpd -f -h /data & wait']
            healthcheck: {test: 'test -e /data/ready', interval: 300ms, start_period: 1m}
            deploy: {update_config: {order: start-first}}
          client: {image: 'lab/app:1'}
        """;
    try (TestStack stack = new TestStack(home, compose).up()) {
      String ask =
          "docker exec $P-client-1 sh -c 'for i in 1 2 3 4; do wget -qO- web; wget -qO- shop; done' | sort -u";
      List<String> meanwhile = new CopyOnWriteArrayList<>();
      SyncListener listener =
          new RecordingListener() {
            @Override
            public void step(int step, StepState state, String detail) {
              if (detail.startsWith("waiting for health") && meanwhile.isEmpty()) {
                meanwhile.add(stack.sh(ask));
                stack.sh(
                    "docker exec $(docker ps -lq -f label=com.docker.compose.project=$P) touch /data/ready");
              }
            }
          };

      SyncOutcome outcome = stack.edit("echo old", "echo new").sync(PlanOptions.SYNC, listener);

      assertThat(outcome.succeeded()).as(outcome.message()).isTrue();
      assertThat(meanwhile).containsExactly("old");
      assertThat(stack.sh(ask)).isEqualTo("new");
      assertThat(stack.containers()).containsExactly("client-1", "web-1");
      assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();
    }
  }

  @Test
  void aBadMountedFileReachesOnlyTheFirstReplica() {
    String compose =
        APP
            + "services: {a: {<<: *app, deploy: {replicas: 2}, volumes: ['./conf:/conf:ro'], command: [sh, -c, 'grep -q good /conf || exit; trap exit TERM; sleep 999 & wait']}}";
    try (TestStack stack =
        new TestStack(home, compose)
            .with("remote_dir: " + home.resolve("host"))
            .write("conf", "good")) {
      stack.assertSyncs();
      String untouched = stack.inspect("a-2", "{{.State.StartedAt}}");

      assertThat(stack.write("conf", "bad").sync().succeeded()).isFalse();

      assertThat(stack.inspect("a-2", "{{.State.StartedAt}}")).isEqualTo(untouched);
      assertThat(stack.inspect("a-1", "{{.State.Status}}")).isEqualTo("running");
    }
  }

  private static String sync(TestStack stack, Timing timing) {
    try (Fleet fleet = stack.fleet()) {
      return fleet
          .apply(
              fleet.plan(stack.scope(), PlanOptions.SYNC).getFirst(),
              timing,
              new RecordingListener())
          .message();
    }
  }
}
