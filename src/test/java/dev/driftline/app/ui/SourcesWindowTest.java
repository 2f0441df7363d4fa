package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.GitStack;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import javafx.scene.control.Label;
import javafx.scene.control.TextInputControl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class SourcesWindowTest {
  private static final String COMPOSE =
      "services: {web: {image: 'lab/app:1', network_mode: none, environment: {MODE: one, DB_PASSWORD: '${DB_PASSWORD}'}}}";

  @TempDir Path home;

  @Test
  void approvesRecoversTheEnvFileFollowsTheBranchAndPreviews() {
    try (GitStack stack = new GitStack(home)) {
      String first = stack.commit("First", COMPOSE);
      stack.sh("DB_PASSWORD=CANARY-1 docker-compose -p $P up -d");
      stack.with("generate: [cat compose.yaml]");
      try (Driver window =
          new Driver(
              FleetOpener.workspace(stack.computer(), stack.workspaceFile()), stack.computer())) {
        window.seesRow("Unknown", "h1", stack.name);
        window.click("Review…");
        window.sees(".prompt", "cat compose.yaml");
        window.click("Approve");

        window.sees(".sidebar", "DB_PASSWORD is not set");
        window.select("h1", stack.name);
        window.sees("#detail", "main@" + first.substring(0, 7));
        window.click("Write .env from the live values…");
        window.sees(".prompt", "DB_PASSWORD");
        assertThat(window.text(".root")).doesNotContain("CANARY");
        window.click("Write 1 value");
        window.seesRow("In sync", "h1", stack.name);

        String second = stack.commit("Second", COMPOSE.replace("MODE: one", "MODE: two"));
        stack.sh("git branch request");
        window.until(
            "the timer's fetch shows the new commit",
            () -> {
              window.shell.models().detail().sources().fetch();
              return window.shell.models().fleet().stacks().stream()
                  .anyMatch(report ->
                      report.id().equals(stack.id()) && report.sync() == SyncState.DRIFTED);
            });
        window.sees(".field-card.differs", "The file moved on since " + first.substring(0, 7));

        window.robot.clickOn(
            window
                .robot
                .lookup(".tab-label")
                .match(tab -> "Source".equals(((Label) tab).getText()))
                .queryLabeled());
        window.sees("#detail", "Commit " + second.substring(0, 7));
        window.sees("#detail", "generator `cat compose.yaml`");
        assertThat(Driver.onWindow(() -> field(window, "#rendered").getText()))
            .contains("MODE: two", "DB_PASSWORD: (secret)");

        window.click("Preview another ref…");
        window.robot.interact(() -> field(window, "#ref").setText("request"));
        window.click("Preview");
        window.sees("#source-banners", "infra at request");
        window.click("Review…");
        window.sees(".prompt", "at request");
        window.click("Approve");
        window.seesRow("Drifted", "h1", stack.name);
        window.click("#sync");
        window.sees("#plan", "A preview cannot be applied");
        assertThat(Driver.onWindow(() -> window.stage.getScene().lookup("#apply").isDisabled()))
            .isTrue();
        window.click("#close-plan");
        window.click("End the preview");
        window.sees("#detail", "main@" + second.substring(0, 7));
      }
    }
  }

  private static TextInputControl field(Driver window, String selector) {
    return (TextInputControl) window.stage.getScene().lookup(selector);
  }
}
