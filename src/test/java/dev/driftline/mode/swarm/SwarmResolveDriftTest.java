package dev.driftline.mode.swarm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.StackId;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.SwarmLab;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Holds and keeps on a real swarm. */
@EngineTest
@ExtendWith(SwarmLab.class)
class SwarmResolveDriftTest {
  private static final String COMPOSE =
      """
      services:
        web:
          image: lab/app:1
          environment: {MODE: safe, OTHER: one}
          deploy:
            replicas: 0
            resources: {limits: {memory: 32m}}
      """;

  @Test
  void aHoldSurvivesASyncAndAKeepEndsTheDrift(@TempDir Path home) {
    Instant later = Instant.now().plus(Duration.ofDays(1));
    TestStack stack =
        SwarmStacks.deployed(SwarmStacks.of(home, COMPOSE))
            .with(
                "holds: {web.environment.MODE: {reason: Incident, until: '"
                    + later
                    + "'}, web.mem_limit: {reason: Leak, until: '2020-01-01T00:00Z'}}");
    stack.sh("docker service update -d --env-add MODE=debug --limit-memory 64m ${P}_web");
    assertThat(SwarmStacks.messages(stack.status(), "web"))
        .contains("left): Incident.", "The hold expired at 2020-01-01 00:00 UTC: Leak.");

    try (Fleet fleet = stack.fleet()) {
      fleet.draftKeeping(new StackId(stack.name, "h1"), "web.mem_limit").write();
    }
    assertThat(stack.folder.resolve("compose.yaml"))
        .content()
        .isEqualTo(COMPOSE.replace("32m", "64m"));
    assertThat(stack.status().sync()).isEqualTo(SyncState.IN_SYNC);

    stack.edit("OTHER: one", "OTHER: two").assertSyncs();
    assertThat(
            stack.sh(
                "docker service inspect -f '{{.Spec.TaskTemplate.ContainerSpec.Env}}' ${P}_web"))
        .contains("MODE=debug", "OTHER=two");
  }

  @Test
  void aRenamedNetworkThatKeepsItsSubnetWaits(@TempDir Path home) {
    TestStack stack =
        SwarmStacks.deployed(
            SwarmStacks.of(
                home,
                "{services: {a: {image: 'lab/app:1', networks: [inner], deploy: {replicas: 0}}}, networks: {inner: {ipam: {config: [{subnet: 10.221.7.0/24}]}}}}"));
    Plan plan = stack.edit("inner", "core").plan(PlanOptions.of(PlanOptions.Flag.PRUNE));
    assertThat(plan.operations()).isEmpty();
    assertThat(plan.leftAlone())
        .anyMatch(finding ->
            finding.message().contains("overlaps that of network " + stack.name + "_inner"));
    stack.edit("10.221.7", "10.221.8").assertSyncs();
  }
}
