package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import dev.driftline.lab.LabEngine;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EngineTest
class FailedSyncTest {
  private static final String AS_IT_WAS =
      "{{.Id}} {{.State.Running}} {{.HostConfig.RestartPolicy}}";
  private static final String STEADY = "services: {a: {image: 'lab/app:1', restart: always}}";

  @TempDir Path home;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          unhealthy          | healthcheck: {test: 'echo no database; false', interval: 200ms, retries: 1} | no database
          crash loop         | command: [sh, -c, 'exit 3']                                                 | keeps restarting
          cannot start       | entrypoint: [/absent]                                                       | /absent
          refused at create  | mem_limit: 1m                                                               | memory
          failing post_start | post_start: [{command: ['false']}]                                          | post_start
          failing pre_stop   | hostname: new, pre_stop: [{command: ['false']}]                             | pre_stop
          """)
  void theOldContainerRunsAgainAsItWas(String why, String keys, String cause) {
    try (TestStack stack = new TestStack(home, STEADY).settlingLonger().up()) {
      String before = stack.inspect("a-1", AS_IT_WAS);
      SyncOutcome outcome = stack.edit("'lab/app:1'", "'lab/app:2', " + keys).sync();
      assertThat(outcome.succeeded()).isFalse();
      // Podman has no state for a container between restarts.
      assertThat(outcome.message())
          .containsAnyOf(
              cause,
              LabEngine.isPodman() ? cause.replace("keeps restarting", "exited with 3") : cause);
      assertThat(stack.inspect("a-1", AS_IT_WAS)).isEqualTo(before);
      assertThat(stack.containers()).containsExactly("a-1");
    }
  }

  @Test
  void aFailedPullStopsNothing() {
    try (TestStack stack = new TestStack(home, STEADY).up()) {
      String before = stack.inspect("a-1", "{{.Id}} {{.State.StartedAt}}");
      assertThat(stack.edit("lab/app:1", Lab.REGISTRY + "/absent:1").sync().succeeded()).isFalse();
      assertThat(stack.inspect("a-1", "{{.Id}} {{.State.StartedAt}}")).isEqualTo(before);
    }
  }

  @Test
  void aRevertOntoDataThatHasNoBackupIsAskedFor() {
    try (TestStack stack = new TestStack(home, "services: {a: {image: 'lab/app:1'}}").up()) {
      stack
          .settlingLonger()
          .with("backup: {skip: [/data]}")
          .edit("'lab/app:1'", "'lab/app:2', command: ['false']");
      RecordingListener declines = new RecordingListener();
      declines.revert = false;
      assertThat(stack.sync(PlanOptions.SYNC, declines).succeeded()).isFalse();
      assertThat(declines.questions).singleElement().asString().contains("exited with 1");
      assertThat(stack.inspect("a-1", "{{.Config.Image}}")).endsWith("lab/app:2");
      assertThat(stack.containers()).containsExactly("a-1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"on_failure: keep", "jobs: [a]"})
  void aFailedReplacementStaysWhenTheWorkspaceSaysSo(String key) {
    try (TestStack stack =
        new TestStack(home, "services: {a: {image: 'lab/app:1', command: ['true']}}")
            .settlingLonger()
            .up()
            .with(key)) {
      assertThat(stack.edit("true", "false").sync().succeeded()).isFalse();
      assertThat(stack.inspect("a-1", "{{.Config.Cmd}}")).isEqualTo("[false]");
      assertThat(stack.containers()).containsExactly("a-1");
    }
  }

  @Test
  void aFailingFollowerTakesItsParentBack() {
    try (TestStack stack =
        new TestStack(
                home,
                "services: {vpn: {image: 'lab/app:1', hostname: one}, app: {image: 'lab/app:1', network_mode: 'service:vpn'}}")
            .up()) {
      String before = stack.inspect("vpn-1", AS_IT_WAS) + stack.inspect("app-1", AS_IT_WAS);
      RecordingListener listener = new RecordingListener();
      stack
          .settlingLonger()
          .edit("one", "two")
          .edit("network_mode", "command: ['false'], network_mode")
          .sync(PlanOptions.SYNC, listener);
      assertThat(listener.states.values()).containsExactly(StepState.REVERTED, StepState.FAILED);
      assertThat(stack.inspect("vpn-1", AS_IT_WAS) + stack.inspect("app-1", AS_IT_WAS))
          .isEqualTo(before);
      assertThat(stack.sh("docker exec $P-app-1 ls /sys/class/net")).contains("eth0");
    }
  }

  @Test
  void aNetworkThatCannotBeRecreatedIsRestored() {
    try (TestStack stack =
        new TestStack(
                home,
                "{services: {a: {image: 'lab/app:1'}, b: {image: 'lab/app:1'}}, networks: {default: {driver: bridge}}}")
            .up()) {
      assertThat(
              stack
                  .edit(
                      "driver: bridge",
                      "ipam: {config: [{subnet: 10.250.0.0/24, gateway: 10.251.0.1}]}")
                  .sync()
                  .succeeded())
          .isFalse();
      stack.sh("docker exec $P-a-1 ping -c1 b");
      stack.edit(
          "ipam: {config: [{subnet: 10.250.0.0/24, gateway: 10.251.0.1}]}", "driver: bridge");
      assertThat(stack.status().sync()).isEqualTo(SyncState.IN_SYNC);
    }
  }

  @Test
  void cancellingUndoesTheStepUnderWay() {
    try (TestStack stack = new TestStack(home, STEADY).up()) {
      String before = stack.inspect("a-1", AS_IT_WAS);
      RecordingListener listener = new RecordingListener();
      listener.cancelAt = "waiting for health";
      stack.edit("restart", "healthcheck: {test: 'true', interval: 1h}, restart");
      assertThat(stack.sync(PlanOptions.SYNC, listener).message()).contains("cancelled");
      assertThat(stack.inspect("a-1", AS_IT_WAS)).isEqualTo(before);
    }
  }

  @Test
  void aNewContainerThatFailsFailsTheSyncAndPrunesNothing() {
    try (TestStack stack = new TestStack(home, "services: {old: {image: 'lab/app:1'}}").up()) {
      RecordingListener listener = new RecordingListener();
      stack.settlingLonger().edit("old: {", "new: {command: [sh, -c, 'echo bad config; exit 4'], ");
      assertThat(stack.sync(SyncTest.PRUNE, listener).message()).contains("exited with 4");
      assertThat(listener.lines).contains("bad config");
      assertThat(stack.inspect("old-1", "{{.State.Running}}")).isEqualTo("true");
    }
  }
}
