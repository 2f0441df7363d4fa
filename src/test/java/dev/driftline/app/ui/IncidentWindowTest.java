package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.AlertSink;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An operator's way through an incident, on a real engine. */
@EngineTest
class IncidentWindowTest {
  private static final String COMPOSE =
      """
      services:
        web:
          image: lab/app:1
          network_mode: none
          restart: always
          stop_grace_period: 0s
          environment: {MODE: strict}
          command: [sh, -c, 'until [ -e /full -a $$MODE = strict ]; do sleep 0.2; done; echo disk is full; exit 3']
      """;

  @Test
  void fromACrashLoopsAlertToItsLogAFixAndTheRecovery(@TempDir Path home) throws Exception {
    try (AlertSink sink = new AlertSink();
        TestStack stack =
            new TestStack(home, COMPOSE)
                .alsoInWorkspace("notify: [{url: '" + sink.url() + "'}]")
                .up();
        Driver window =
            new Driver(
                FleetOpener.workspace(stack.computer(), stack.workspaceFile()), stack.computer())) {
      window.click("History");
      window.sees("#entries", "First seen");
      stack.sh("docker exec $P-web-1 touch /full || true");
      window.sees("#toasts", "web in " + stack.name + " on h1 is in a crash loop");
      window.sees("#toasts", "exited with 3");
      window.click("Show");
      window.click("Logs");
      window.sees("#dock", "disk is full");

      stack.edit("MODE: strict", "MODE: lenient");
      window.select("h1", stack.name, "web");
      window.sees("#detail", "The files changed. compose.yaml was saved.");
      window.click("#sync");
      window.click("#apply");
      window.sees("#toasts", "is healthy again");
      assertThat(window.text("#toasts")).doesNotContain("crash loop");
      assertThat(sink.changes(4)).containsExactly("degraded", "drifted", "healthy", "in-sync");
      assertThat(sink.posts.getFirst().json().path("exit_code").asInt()).isEqualTo(3);
    }
  }
}
