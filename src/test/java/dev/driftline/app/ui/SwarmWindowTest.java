package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.SwarmLab;
import dev.driftline.mode.swarm.SwarmStacks;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The window on a real swarm. */
@EngineTest
@ExtendWith(SwarmLab.class)
class SwarmWindowTest {
  @TempDir Path home;

  @Test
  void syncsASwarmStackClearsItsPauseAndExplainsItsPlacement() {
    TestStack stack =
        SwarmStacks.of(
            home,
            """
            services:
              web:
                image: lab/app:1
                command: [sh, -c, "rm /v/trip && exit 1; trap exit TERM; sleep 999 & wait"]
                volumes: ["store:/v"]
                deploy:
                  placement: {constraints: [node.hostname == h1]}
                  update_config: {monitor: 4s}
                  restart_policy: {delay: 100ms}
            volumes: {store: {}}
            """);
    stack.workspaceFile();
    try (Driver window =
        new Driver(FleetOpener.workspace(stack.computer(), null), stack.computer())) {
      window.robot.interact(() -> window.shell.models().overview().search().set(stack.name));
      window.seesRow("Missing", "h1", stack.name);
      window.select("h1", stack.name);
      window.click("#sync");
      window.sees("#plan", "Placement of web: The task can be placed.");
      apply(window);
      window.seesRow("In sync, Healthy", "h1", stack.name);
      assertThat(stack.sh("docker service ls -f name=$P --format '{{.Replicas}}'"))
          .isEqualTo("1/1");

      stack.sh(
          """
          docker run --rm -v ${P}_store:/v lab/app:1 touch /v/trip
          docker service update -d --force ${P}_web
          until docker service inspect -f '{{.UpdateStatus}}' ${P}_web | grep paused &&
            docker service ls -f name=$P | grep 1/1; do sleep 0.3; done\
          """);
      window.click("#refresh");
      window.select("h1", stack.name, "web");
      window.sees("#detail", "still marked paused");
      window.clickLabel("Tasks");
      window.sees(".rollout", "Update paused\n1 of 1");
      window.sees(".chips", "h1 ×1");
      window.until(
          "the timeline has one failure",
          () -> window.tree().getScene().getRoot().lookupAll(".task-bar.failed").size() == 1);
      window.click("Clear the pause…");
      apply(window);
      assertThat(stack.sh("docker service inspect -f '{{json .UpdateStatus}}' ${P}_web"))
          .isEqualTo("null");

      window.clickLabel("Placement");
      window.sees(".placement", "Constraints on h2\nwants node.hostname == h1, node reports h2");
      window.select("h1");
      window.clickLabel("Nodes");
      window.sees("#detail", "NVIDIA-GPU\n0 of 2 reserved");
    }
  }

  private static void apply(Driver window) {
    window.sees("#plan", "Nothing changes until you apply");
    window.click("#apply");
    window.sees("#outcome", "Finished");
    window.click("#close-plan");
  }
}
