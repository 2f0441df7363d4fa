package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.MenuButton;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rolling back, parking and retiring from the window, on a real engine. */
@EngineTest
class HistoryInTheWindowTest {
  private static final String COMPOSE =
      "services: {web: {image: 'lab/app:1', environment: {MODE: one, TOKEN: hunter2-planted}, volumes: [data:/data]}}\nvolumes: {data: }";

  @TempDir Path home;

  @Test
  void rollsBackToASyncThatACommandMade() {
    try (TestStack stack = new TestStack(home, COMPOSE);
        Driver window = open(stack)) {
      window.click("History");
      window.click("#history-syncs");
      window.sees("#history", "Nothing matches");
      stack.assertSyncs();
      stack.edit("app:1", "app:2").edit("one", "two").assertSyncs();

      window.click("#refresh");
      window.sees("#entry", "Entry 2: sync");
      window.clickLabel("Entry 1: sync by " + stack.computer().user() + ": succeeded");
      window.sees("#entry", "Entry 1: sync");
      window.click("#rollback");
      window.sees("#plan", "Data is not restored");
      assertThat(stack.inspect("web-1", "{{.Config.Image}}")).endsWith("lab/app:2");
      window.click("#apply");

      window.sees("#outcome", "is back at entry 1");
      window.sees("#entries", "rollback to 1");
      assertThat(window.text(".root")).doesNotContain("planted");
      assertThat(stack.inspect("web-1", "{{.Config.Image}} {{.Config.Env}}"))
          .contains("lab/app:1", "MODE=one", "TOKEN=hunter2-planted");
    }
  }

  @Test
  void undoesTheFirstSyncOfWhatComposeDeployed() {
    try (TestStack stack = new TestStack(home, COMPOSE).up();
        Driver window = open(stack)) {
      stack.edit("one", "two").assertSyncs();
      window.click("History");
      window.click("#history-syncs");
      window.sees("#entry", "Entry 1: sync");
      window.click("#undo");
      window.sees("#plan", "Data is not restored");
      window.click("#apply");
      window.sees("#outcome", "is back at what ran before entry 1");
      assertThat(stack.inspect("web-1", "{{.Config.Env}}"))
          .contains("MODE=one", "TOKEN=hunter2-planted");
    }
  }

  @Test
  void parksAndThenRetiresAStack() throws IOException {
    try (TestStack stack = new TestStack(home, COMPOSE).up();
        Driver window = open(stack)) {
      window.select("h1", stack.name);
      choose(window, "Park");
      window.click("Park");
      window.sees("#plan", "Stop\n" + stack.name + "-web-1");
      window.click("#apply");
      window.sees("#outcome", "Finished");
      window.seesRow("In sync, Stopped", "h1", stack.name);
      assertThat(Files.readString(home.resolve("driftline.yaml"))).contains("state: stopped");
      assertThat(stack.inspect("web-1", "{{.State.Status}}")).isEqualTo("exited");

      choose(window, "Retire");
      window.sees("#plan", "These volumes are kept: " + stack.name + "_data");
      window.click("#apply");
      window.sees("#outcome", "is down");
      assertThat(stack.containers()).isEmpty();
      assertThat(stack.sh("docker volume ls -q")).contains(stack.name + "_data");
    }
  }

  private static Driver open(TestStack stack) {
    return new Driver(
        FleetOpener.workspace(stack.computer(), stack.workspaceFile()), stack.computer());
  }

  private static void choose(Driver window, String item) {
    window.robot.interact(() ->
        ((MenuButton) window.stage.getScene().lookup("#stack-menu"))
            .getItems().stream()
                .filter(each -> String.valueOf(each.getText()).startsWith(item))
                .findFirst()
                .orElseThrow()
                .fire());
  }
}
