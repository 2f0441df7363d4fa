package dev.driftline.fleet.cut;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.RecordingListener;
import dev.driftline.fleet.TestStack;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineProxy;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Stall;
import dev.driftline.lab.SwarmLab;
import dev.driftline.mode.swarm.SwarmStacks;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A swarm stack's sync that is cut off, or meets another. */
@EngineTest
@ExtendWith(SwarmLab.class)
class CutSwarmTest {
  private static final String COMPOSE =
      """
      services:
        a:
          image: lab/app:1
          stop_grace_period: 1s
          networks: [outside]
          configs: [{source: settings, target: /settings}]
          deploy: {placement: {constraints: [node.hostname == h1]}, update_config: {monitor: 100ms}}
      networks: {outside: {name: host, external: true}}
      configs: {settings: {file: ./settings}}
      """;

  @TempDir Path home;

  @Test
  void anUpdateThatRotatesAConfig() throws Exception {
    EveryCut.of(
        home,
        4,
        new Scenario(COMPOSE) {
          @Override
          void declare(TestStack stack) {
            stack.with("mode: swarm");
          }

          @Override
          void prepare(Lane lane, int round) {
            super.prepare(lane, round);
            lane.stack.write("settings", "round " + round);
          }

          @Override
          boolean cutsLock() {
            return true;
          }

          @Override
          void verify(Lane lane, int round) {
            assertThat(lane.own("/configs"))
                .filteredOn(config -> !config.at("/Spec/Name").asText().endsWith("-lock"))
                .hasSize(round + 1);
            String task = "$(docker ps -q -f name=$P)";
            lane.stack.sh(
                "until [ \"$(docker exec %s cat /settings)\" = 'round %d' ]; do sleep 1; done"
                    .formatted(task, round));
          }

          @Override
          void clear(TestStack stack) {
            stack.sh("docker service rm ${P}_a");
          }
        });
  }

  @Test
  void theLockHoldsAcrossManagers() throws Exception {
    TestStack stack = SwarmStacks.of(home, COMPOSE).write("settings", "one");
    stack.sh("docker node promote h2");
    stack.lab.sh("h2", "until docker node ls; do sleep 0.5; done");
    try (EngineProxy proxy = new EngineProxy("h1")) {
      Stall stall = new Stall("/services/create");
      Fleet anns = stack.fleetAt(stack.computerOf("ann"), proxy.follow(stall).url());
      Future<SyncOutcome> ann =
          CompletableFuture.supplyAsync(
              () -> stack.syncThrough(anns, PlanOptions.SYNC, new RecordingListener()),
              Thread::startVirtualThread);
      stall.awaitStart();

      Fleet bobs = stack.fleetAt(stack.computerOf("bob"), stack.lab.url("h2"));
      assertThat(bobs.read(Scope.ALL).stacks().toString()).doesNotContain("driftline-lock");
      assertThat(stack.syncThrough(bobs, PlanOptions.SYNC, new RecordingListener()).message())
          .contains("is being synced by ann on ann-laptop");

      stall.end();
      assertThat(ann.get().succeeded()).isTrue();
      assertThat(stack.sh("docker config ls")).doesNotContain("driftline-lock");
    } finally {
      SwarmLab.demoteH2();
      stack.sh("docker service rm ${P}_a");
    }
  }
}
