package dev.driftline.mode.swarm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.Health;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Mutations;
import dev.driftline.fleet.Proxied;
import dev.driftline.fleet.RecordingListener;
import dev.driftline.fleet.TestStack;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineProxy;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.SwarmLab;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EngineTest
@ExtendWith(SwarmLab.class)
class FaultyManagerTest {
  @Test
  void neitherAWrongClockNorAValueOfTheWrongTypeChangesAVerdict(@TempDir Path home)
      throws IOException {
    TestStack stack =
        SwarmStacks.of(
                home,
                """
                services:
                  a:
                    image: lab/app:1
                    environment: {MODE: safe}
                    stop_grace_period: 0s
                    configs: [settings]
                    deploy:
                      labels: {team: shop}
                      update_config: {monitor: 1s}
                      placement: {constraints: [node.role == manager]}
                      resources: {limits: {pids: 50}}
                configs: {settings: {file: settings}}
                """)
            .write("settings", "hello");
    try (EngineProxy proxy = new EngineProxy("h1")) {
      for (int hours : new int[] {-7, 7}) {
        proxy.follow(Proxied.clockAhead(Duration.ofHours(hours)));
        SyncOutcome outcome = Proxied.sync(stack.edit("safe", "safer"), proxy);
        assertThat(outcome.succeeded()).as(outcome.message()).isTrue();
        assertThat(outcome.after().health()).isEqualTo(Health.HEALTHY);
      }
    }

    stack.edit("labels: {team: shop}", "");
    Mutations.assertNoFalseVerdict(stack, "/(nodes|services|tasks|configs).*");
  }

  @Test
  void aPruneWaitsUntilTheManagerHasFreedANetwork(@TempDir Path home) throws IOException {
    String old =
        "networks: {back: {}}\nservices:\n  old: {image: 'lab/app:1', networks: [back], deploy: {replicas: 0}}\n";
    TestStack stack =
        SwarmStacks.deployed(
            SwarmStacks.of(home, old + "  a: {image: 'lab/app:1', deploy: {replicas: 0}}"));
    stack.edit(old, "services:\n");
    AtomicInteger removals = new AtomicInteger();
    try (EngineProxy proxy = new EngineProxy("h1");
        Fleet fleet = Proxied.fleet(stack, proxy)) {
      proxy.follow(exchange -> {
        if (exchange.toString().startsWith("DELETE /networks/")
            && removals.incrementAndGet() == 1) {
          exchange.answer(400, "{\"message\": \"network back is in use by task 1\"}");
        } else {
          exchange.pass();
        }
      });

      SyncOutcome outcome =
          stack.syncThrough(fleet, PlanOptions.of(Flag.PRUNE), new RecordingListener());

      assertThat(outcome.succeeded()).as(outcome.message()).isTrue();
    }
    assertThat(removals).hasValue(2);
    assertThat(stack.sh("docker network ls")).doesNotContain(stack.name + "_back");
  }

  @ParameterizedTest
  @CsvSource({"--quiet, true, two", "--user other, false, other"})
  void aVersionConflictIsRetriedUnlessItHidesAnotherChange(
      String meanwhile, boolean succeeds, String user, @TempDir Path home) throws IOException {
    TestStack stack =
        SwarmStacks.deployed(
            SwarmStacks.of(
                home, "services: {a: {image: 'lab/app:1', user: one, deploy: {replicas: 0}}}"));
    AtomicInteger updates = new AtomicInteger();
    try (EngineProxy proxy = new EngineProxy("h1")) {
      proxy.follow(exchange -> {
        if (exchange.path().matches("/services/.*/update.*") && updates.incrementAndGet() == 1) {
          stack.sh("docker service update -d --label-add a=b ${P}_a");
          stack.sh("docker service update -d --label-rm a %s ${P}_a".formatted(meanwhile));
        }
        exchange.pass();
      });

      SyncOutcome outcome = Proxied.sync(stack.edit("one", "two"), proxy);

      assertThat(outcome.succeeded()).as(outcome.message()).isEqualTo(succeeds);
      assertThat(outcome.message().contains("Someone else changed")).isNotEqualTo(succeeds);
    }
    assertThat(updates.get() > 1).as("asked again").isEqualTo(succeeds);
    assertThat(
            stack.sh(
                "docker service inspect -f '{{.Spec.TaskTemplate.ContainerSpec.User}}' ${P}_a"))
        .isEqualTo(user);
  }
}
