package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.drift.check.Undeclared;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holding, ignoring, keeping and adopting from the window, on a real engine. */
@EngineTest
class ResolveDriftWindowTest {
  private static final String COMPOSE =
      "services:\n  web:\n    image: lab/app:1\n    environment:\n      MODE: safe # for now\n";

  @TempDir Path home;

  @Test
  void holdsAHotfixThroughARedeployThenIgnoresAndKeepsIt() {
    try (TestStack stack =
            new TestStack(home, COMPOSE.replace("safe", "debug"))
                .up()
                .write("compose.yaml", COMPOSE);
        Driver window = open(stack)) {
      window.select("h1", stack.name, "web");
      window.click("Hold…");
      window.click("Hold");
      window.sees(".sheet", "A hold needs a reason");
      window.click("#hold-reason");
      window.robot.write("Incident 42");
      window.click("Hold");
      window.seesRow("In sync", "h1", stack.name);
      window.seesRow("Held", "h1", stack.name, "web");
      window.sees(".field-card", "hours left): Incident 42.");

      String before = stack.inspect("web-1", "{{.Id}}");
      window.click("#redeploy");
      window.click("#apply");
      window.sees("#outcome", "Finished");
      assertThat(stack.inspect("web-1", "{{.Id}} {{.Config.Env}}"))
          .doesNotContain(before)
          .contains("MODE=debug");
      window.click("Close");
      window.select("h1", stack.name);
      window.sees(".exemptions", "web.environment.MODE");

      window.click("Lift the hold…");
      window.click("Lift");
      window.click("Ignore…");
      window.click("Ignore");
      window.seesRow("In sync", "h1", stack.name);
      window.click("Stop ignoring…");
      window.click("Stop ignoring");
      window.seesRow("Drifted", "h1", stack.name);

      window.click("Keep…");
      window.sees(".file-preview", "+      MODE: debug # for now");
      assertThat(stack.folder.resolve("compose.yaml")).hasContent(COMPOSE);
      window.click("Write");
      window.seesRow("In sync", "h1", stack.name);
      assertThat(stack.folder.resolve("compose.yaml")).hasContent(COMPOSE.replace("safe", "debug"));
    }
  }

  @Test
  void adoptsAHandStartedContainerWithoutARestart() {
    try (TestStack stack = new TestStack(home, COMPOSE)) {
      String name = stack.name + "-box";
      stack.sh(
          "docker run -d --name $P-box -v /data -m 64m -e MODE=on -e API_TOKEN=hunter-two lab/app:1");
      String before = stack.inspect("box", "{{.Id}} {{.State.StartedAt}}");
      try (Driver window = open(stack)) {
        window.select("h1", Undeclared.STANDALONE, name);
        window.click("Adopt…");
        window.click("Preview");
        window.sees(".sheet", "It will be in sync");
        assertThat(window.text(".sheet"))
            .contains("${API_TOKEN:?}", "on the same volumes")
            .doesNotContain("hunter-two");
        window.click("Adopt");
        window.seesRow("In sync", "h1", name);
        window.sees("#detail", "has no Compose labels");
      }
      assertThat(home.resolve(name + "/.env")).hasContent("API_TOKEN=hunter-two");
      assertThat(stack.inspect("box", "{{.Id}} {{.State.StartedAt}}")).isEqualTo(before);
    }
  }

  private static Driver open(TestStack stack) {
    Driver window =
        new Driver(
            FleetOpener.workspace(stack.computer(), stack.workspaceFile()), stack.computer());
    window.robot.interact(() -> window.shell.models().overview().search().set(stack.name));
    return window;
  }
}
