package dev.driftline.fleet.cut;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Json;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replacements that are cut off at every step. */
@EngineTest
class CutReplacementTest {
  private static final String TIED =
      """
      services:
        owner: {<<: *alone, environment: {ROUND: "@N"}}
        guest:
          <<: *app
          network_mode: service:owner
      """;

  @TempDir Path home;

  @Test
  void withVolumesAndADependant() throws Exception {
    String compose =
        """
        services:
          db:
            <<: *alone
            environment: {ROUND: "@N"}
            volumes: ["named:/named"]
            configs: [{source: inline, target: /etc/inline}]
          web: {<<: *alone, depends_on: {db: {condition: service_started, restart: true}}}
        volumes: {named: {}}
        configs: {inline: {content: copied}}
        """;
    EveryCut.of(
        home,
        12,
        new Scenario(compose) {
          @Override
          void seed(Lane lane) {
            lane.write("db-1", "/named/rows", "named data");
            lane.write("db-1", "/data/rows", "anonymous data");
          }

          @Override
          void verify(Lane lane, int round) {
            lane.assertRunning("db-1", "web-1");
            Container db = lane.container("db-1");
            assertThat(Json.strings(db.config().path("Env"))).contains("ROUND=" + round);
            assertThat(lane.container("web-1").started()).isAfter(db.started());
            lane.assertFile("db-1", "/named/rows", "named data");
            lane.assertFile("db-1", "/data/rows", "anonymous data");
            lane.assertFile("db-1", "/etc/inline", "copied");
          }
        });
  }

  @Test
  void withASharedNamespace() throws Exception {
    EveryCut.of(
        home,
        14,
        new Scenario(TIED) {
          @Override
          void seed(Lane lane) {
            lane.write("guest-1", "/data/rows", "data");
          }

          @Override
          void verify(Lane lane, int round) {
            assertTied(lane, round);
          }
        });
  }

  /** The guest's replacement never turns healthy, and is stopped as soon as a sync watches it. */
  @Test
  void thatFailsAndIsReverted() throws Exception {
    EveryCut.of(
        home,
        23,
        new Scenario(TIED) {
          @Override
          void seed(Lane lane) {
            lane.write("guest-1", "/data/rows", "data");
          }

          @Override
          void prepare(Lane lane, int round) {
            super.prepare(lane, round);
            if (round > 0) {
              lane.stack.edit(
                  "service:owner",
                  "service:owner\n    healthcheck: {test: [CMD, nope], interval: 1h}");
            }
          }

          @Override
          boolean succeeds() {
            return false;
          }

          @Override
          void notice(Lane lane, String detail) {
            if (detail.startsWith("waiting for health")) {
              lane.engine.post(
                  ApiPath.of("/containers/{}/stop", lane.container("guest-1").id()), null);
            }
          }

          @Override
          void verify(Lane lane, int round) {
            assertTied(lane, 0);
            assertThat(lane.container("guest-1").hasLabel(DriftlineLabels.REPLACES)).isFalse();
          }
        });
  }

  @Test
  void thatStartsFirst() throws Exception {
    String compose =
        """
        services:
          web: {<<: *app, tmpfs: [/data], environment: {ROUND: "@N"}, deploy: {update_config: {order: start-first}}}
        """;
    EveryCut.killed(
        home,
        11,
        new Scenario(compose) {
          @Override
          void verify(Lane lane, int round) {
            lane.assertRunning("web-1");
            Container web = lane.container("web-1");
            assertThat(Json.strings(web.config().path("Env"))).contains("ROUND=" + round);
            assertThat(
                    Json.strings(
                        web.endpoints().path(lane.stack.name + "_default").path("Aliases")))
                .contains("web");
          }
        });
  }

  private static void assertTied(Lane lane, int round) {
    lane.assertRunning("owner-1", "guest-1");
    Container owner = lane.container("owner-1");
    Container guest = lane.container("guest-1");
    assertThat(Json.strings(owner.config().path("Env"))).contains("ROUND=" + round);
    assertThat(guest.hostConfig().path("NetworkMode").asText())
        .isEqualTo("container:" + owner.id());
    assertThat(guest.started()).isAfter(owner.started());
    lane.assertFile("guest-1", "/data/rows", "data");
  }
}
