package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.cli.EveryCommand;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EngineTest
class HooksTest {
  private static final String STATE = "{{.Id}} {{.State.StartedAt}} {{.State.Running}}";
  private static final String HELPERS = "docker ps -aq -f label=dev.driftline.helper -f name=$P";

  @TempDir Path home;

  @Test
  void aHookRunsOnceFromTheNewImageWithItsDependenciesUp() {
    try (TestStack stack =
        new TestStack(
            home,
            """
            services:
              db: {image: 'lab/app:1', stop_grace_period: 0s}
              web:
                image: lab/app:2
                stop_grace_period: 0s
                scale: 2
                depends_on: [db]
                environment: {A: service, B: service}
                volumes: ['store:/v']
                x-pre_deploy:
                  command: [sh, -c, 'ping -c1 db >/dev/null && echo $$APP_VERSION $$A $$B | tee -a /v/ran']
                  environment: [B=hook]
            volumes: {store: {}}
            """)) {
      assertThat(stack.steps(PlanOptions.SYNC))
          .endsWith("create db-1", "run pre-deploy hook of web", "create web-1", "create web-2");
      RecordingListener listener = new RecordingListener();

      assertThat(stack.sync(PlanOptions.SYNC, listener).succeeded())
          .as("%s", listener.lines)
          .isTrue();

      assertThat(listener.lines).contains("2 service hook");
      assertThat(stack.sh("docker exec $P-web-1 cat /v/ran")).isEqualTo("2 service hook");
      assertThat(stack.sh(HELPERS)).isEmpty();
      assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          it fails         | {command: [sh, -c, 'exit 3']}       | exited with 3
          it is too slow   | {command: sleep 600, timeout: 1s}   | did not finish within 1s
          """)
  void aFailedHookLeavesEveryContainerUntouched(String why, String hook, String message) {
    try (TestStack stack =
        new TestStack(
                home,
                """
                x-app: &app {image: 'lab/app:1', stop_grace_period: 0s}
                services:
                  a: *app
                  b: {<<: *app, depends_on: [a], ports: ['%d:80'], x-pre_deploy: %s}
                """
                    .formatted(TestStack.port(), hook))
            .up()) {
      String before = stack.inspect("a-1", STATE) + stack.inspect("b-1", STATE);

      SyncOutcome outcome = stack.edit("app:1", "app:2").sync();

      assertThat(outcome.succeeded()).isFalse();
      assertThat(outcome.message()).contains("The pre-deploy hook of b " + message);
      assertThat(stack.inspect("a-1", STATE) + stack.inspect("b-1", STATE)).isEqualTo(before);
      assertThat(stack.sh(HELPERS)).isEmpty();
    }
  }

  @Test
  void beforeSyncRunsFirstAndItsFailureStopsTheSync() {
    try (TestStack stack =
        new TestStack(home, "services: {a: {image: 'lab/app:1', stop_grace_period: 0s}}")
            .with("before_sync: ['sh backup.sh']")) {
      stack.write(
          "backup.sh", "echo saving $DRIFTLINE_STACK on $DRIFTLINE_HOST; touch ran; test -e ready");
      assertThat(stack.sync().succeeded()).isFalse();
      assertThat(stack.folder.resolve("ran")).as("before its approval").doesNotExist();

      EveryCommand.approve(stack);
      assertThat(stack.steps(PlanOptions.SYNC)).startsWith("run before_sync");
      RecordingListener listener = new RecordingListener();
      assertThat(stack.sync(PlanOptions.SYNC, listener).message()).contains("exit code 1");
      assertThat(listener.lines).contains("saving " + stack.name + " on h1");
      assertThat(listener.states.values())
          .containsExactly(StepState.FAILED, StepState.SKIPPED, StepState.SKIPPED);
      assertThat(stack.containers()).isEmpty();

      stack.write("ready", "").assertSyncs();
      assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();
    }
  }
}
