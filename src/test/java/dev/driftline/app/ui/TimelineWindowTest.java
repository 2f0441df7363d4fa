package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.base.Computer;
import dev.driftline.lab.AlertSink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineWindowTest {
  @TempDir Path home;

  @Test
  void theDemosCardsSayWhichSideMovedAndItsTimelineFilters() {
    Computer computer = Driver.bareComputer(home);
    try (Driver window = new Driver(FleetOpener.demo(computer), computer)) {
      window.select("atlas", "shop", "web");
      window.sees("#detail", "The files changed. compose.yaml was saved.");
      window.click("History");
      window.sees("#entries", "web: mem_limit");
      window.click("#history-health");
      window.sees("#entries", "crash loop");
      assertThat(window.text("#entries")).doesNotContain("mem_limit");
      window.clickLabel("backup on birch");
      window.click("Clear the filters");
      window.click("#history-syncs");
      window.sees("#entry", "Entry 2: redeploy of model");
    }
  }

  @Test
  void aReceiverIsTestedAndSavedButNoSecretAddress() throws IOException {
    Computer computer = Driver.bareComputer(home);
    Path file =
        Files.writeString(
            home.resolve("driftline.yaml"),
            "version: 1 # ours\nhosts: {a: 'unix://" + home + "/none.sock'}\n");
    try (AlertSink sink = new AlertSink();
        Driver window = new Driver(FleetOpener.workspace(computer, file), computer, 1280, 900)) {
      window.click("Workspace");
      window.click("Add a receiver…");
      Consumer<String> enter =
          text ->
              window.robot.interact(() ->
                  ((TextField) window.stage.getScene().lookup("#receiver-address")).setText(text));
      enter.accept(sink.url().replace("//", "//ann:planted@"));
      window.click("Save");
      window.sees(".sheet", "This address is a secret");
      enter.accept(sink.url());
      window.click("Send a test");
      window.sees(".sheet", "The test arrived");
      assertThat(sink.posts.getFirst().json().path("change").asText()).isEqualTo("test");
      window.click("Save");
      window.sees(".setup-page", "webhook at 127.0.0.1");
      assertThat(Files.readString(file)).contains("# ours", sink.url());
    }
  }
}
