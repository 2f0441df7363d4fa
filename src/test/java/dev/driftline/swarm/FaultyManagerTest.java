package dev.driftline.swarm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.fleet.Mutations;
import dev.driftline.fleet.Proxied;
import dev.driftline.fleet.SyncOutcome;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineProxy;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.SwarmLab;
import dev.driftline.report.Health;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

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
}
