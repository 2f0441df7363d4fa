package dev.driftline.fleet.cut;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The other steps of a compose stack's plans, cut off at every request. */
@EngineTest
class CutStepsTest {
  private static final String NETWORKED =
      """
      services: {a: {<<: *app, volumes: ["named:/data"]}}
      volumes: {named: {}}
      """;

  @TempDir Path home;

  @Test
  void anUpdateInPlaceAndTheLockAroundIt() throws Exception {
    EveryCut.of(
        home,
        3,
        new Scenario("services: {a: {<<: *alone, cpu_shares: 10@N}}") {
          @Override
          boolean cutsLock() {
            return true;
          }

          @Override
          void verify(Lane lane, int round) {
            lane.assertRunning("a-1");
            assertThat(lane.container("a-1").hostConfig().path("CpuShares").asText())
                .isEqualTo("10" + round);
          }
        });
  }

  @Test
  void aFirstDeploy() throws Exception {
    EveryCut.of(
        home,
        4,
        new Scenario(NETWORKED) {
          @Override
          void prepare(Lane lane, int round) {
            super.prepare(lane, round);
            if (round > 0) {
              String name = lane.stack.name;
              lane.engine.delete(ApiPath.of("/containers/{}-a-1", name).with("force", "1"));
              lane.engine.delete(ApiPath.of("/networks/{}_default", name));
              lane.engine.delete(ApiPath.of("/volumes/{}_named", name));
            }
          }

          @Override
          void verify(Lane lane, int round) {
            assertOnItsNetwork(lane);
            assertThat(lane.container("a-1").volumeNames())
                .containsExactly(lane.stack.name + "_named");
          }
        });
  }

  @Test
  void aNetworkThatIsRecreated() throws Exception {
    String compose =
        """
        services: {a: *app}
        networks: {default: {driver_opts: {com.docker.network.driver.mtu: "@MTU"}}}
        """;
    EveryCut.of(
        home,
        6,
        new Scenario(compose) {
          @Override
          void seed(Lane lane) {
            lane.write("a-1", "/data/rows", "data");
          }

          @Override
          void prepare(Lane lane, int round) {
            super.prepare(lane, round);
            lane.stack.edit("@MTU", String.valueOf(1300 + round));
          }

          @Override
          void verify(Lane lane, int round) {
            JsonNode network = assertOnItsNetwork(lane);
            assertThat(network.at("/Options/com.docker.network.driver.mtu").asInt())
                .isEqualTo(1300 + round);
            lane.assertFile("a-1", "/data/rows", "data");
          }
        });
  }

  @Test
  void aDeliveredFile() throws Exception {
    String compose =
        """
        services:
          a:
            <<: *alone
            command: [sh, -c, "cp /etc/app.conf /tmp/loaded; trap exit TERM; sleep 999 & wait"]
            volumes: ["./app.conf:/etc/app.conf:ro"]
        """;
    EveryCut.of(
        home,
        7,
        new Scenario(compose) {
          @Override
          void declare(TestStack stack) {
            stack.with("remote_dir: " + home.resolve("host/@P")).with("mounted_files: [app.conf]");
          }

          @Override
          void prepare(Lane lane, int round) {
            super.prepare(lane, round);
            lane.stack.write("app.conf", round + "\n");
          }

          @Override
          void verify(Lane lane, int round) {
            lane.assertRunning("a-1");
            lane.assertFile("a-1", "/tmp/loaded", round);
          }
        });
  }

  @Test
  void hooksOfEveryKind() throws Exception {
    String compose =
        """
        services:
          a:
            <<: *alone
            environment: {ROUND: "@N"}
            x-pre_deploy: {command: [sh, -c, "echo @N >/data/migrated"]}
            pre_start: [{command: [sh, -c, "echo @N >/data/prepared"]}]
            post_start: [{command: [sh, -c, "echo $$ROUND >/tmp/announced"]}]
            pre_stop: [{command: [sh, -c, "echo $$ROUND >/data/drained"]}]
        """;
    EveryCut.killed(
        home,
        34,
        new Scenario(compose) {
          @Override
          void seed(Lane lane) {
            lane.write("a-1", "/data/rows", "data");
          }

          @Override
          void verify(Lane lane, int round) {
            lane.assertRunning("a-1");
            for (String file : List.of("/data/migrated", "/data/prepared", "/tmp/announced")) {
              lane.assertFile("a-1", file, round);
            }
            lane.assertFile("a-1", "/data/rows", "data");
          }
        });
  }

  /** The orphan holds the name and the data that its successor needs. */
  @Test
  void aPrune() throws Exception {
    String compose =
        """
        services: {a@N: {<<: *alone, container_name: "@P-a", volumes: ["named:/data"]}}
        volumes: {named: {}}
        """;
    EveryCut.killed(
        home,
        14,
        new Scenario(compose) {
          @Override
          void seed(Lane lane) {
            lane.write("a", "/data/rows", "data");
          }

          @Override
          PlanOptions options() {
            return PlanOptions.of(Flag.PRUNE);
          }

          @Override
          void verify(Lane lane, int round) {
            lane.assertRunning("a");
            assertThat(lane.container("a").service()).isEqualTo("a" + round);
            lane.assertFile("a", "/data/rows", "data");
          }
        });
  }

  @Test
  void aRetirement() throws Exception {
    EveryCut.of(
        home,
        4,
        new Scenario(NETWORKED) {
          @Override
          void seed(Lane lane) {
            lane.write("a-1", "/data/rows", "data");
          }

          @Override
          void prepare(Lane lane, int round) {
            super.prepare(lane, round);
            if (round > 1) {
              lane.bringUp();
              lane.assertFile("a-1", "/data/rows", "data");
            }
          }

          @Override
          PlanOptions options() {
            return PlanOptions.SYNC.toward(new Goal.Down());
          }

          @Override
          void verify(Lane lane, int round) {
            lane.assertRunning();
            assertThat(lane.own("/networks")).isEmpty();
            assertThat(lane.engine.find(ApiPath.of("/volumes/{}_named", lane.stack.name)))
                .isPresent();
          }
        });
  }

  private static JsonNode assertOnItsNetwork(Lane lane) {
    lane.assertRunning("a-1");
    List<JsonNode> networks = lane.own("/networks");
    assertThat(networks).hasSize(1);
    assertThat(lane.container("a-1").endpoints().findValuesAsText("NetworkID"))
        .containsExactly(networks.getFirst().path("Id").asText());
    return networks.getFirst();
  }
}
