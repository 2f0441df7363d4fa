package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.base.Computer;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.nio.file.Path;
import javafx.scene.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamesWindowTest {
  @TempDir Path home;

  @Test
  void theDemoShowsAContestedNameAndASharedGpu() {
    Computer computer = Driver.bareComputer(home);
    try (Driver window = new Driver(FleetOpener.demo(computer), computer)) {
      window.click("Hosts");
      window.click("DNS");
      window.sees(".survey", "SPEECH_URL points at speech");
      window.click("#problem-names");
      window.until(
          "answered names are hidden",
          () ->
              window.stage.getScene().getRoot().lookupAll(".name-answered").stream()
                  .noneMatch(NamesWindowTest::showing));
      window.clickLabel("db");
      window.sees("#name-detail", "Contested");
      window.sees("#holders", "tuning-db-1 on birch");

      window.click("GPUs");
      window.sees("#gpu-maps", "GPU-aaaa\nPinned by several");
      window.sees(".survey", "assistant-speech-1 has lost its reservation");
      assertThat(window.text("#gpu-maps"))
          .contains("tuning-trainer-1\nReserved")
          .doesNotContain("Working");
    }
  }

  @Test
  @EngineTest
  void probesANameAndChecksAGpuOnRequest() {
    try (TestStack stack =
        new TestStack(
            home,
            "services: {probed: {image: lab/app:1, gpus: all, volumes: ['./smi:/bin/nvidia-smi']}}")) {
      Lab.script(stack.folder.resolve("smi"), "echo '0, GPU-1111, Card One'");
      String address =
          stack
              .up()
              .inspect("probed-1", "{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}");
      try (Driver window =
          new Driver(
              FleetOpener.workspace(stack.computer(), stack.workspaceFile()), stack.computer())) {
        window.click("Hosts");
        window.click("DNS");
        window.click("#find-name");
        window.robot.write("probed");
        window.clickLabel("probed");
        window.click("#probe");
        window.sees(
            "#probe-results", "Matches\nprobed\nExpected\n" + address + "\nAnswer\n" + address);

        window.click("GPUs");
        window.sees("#gpu-maps", "Inventory unknown");
        window.click("#check-gpus");
        window.sees("#gpu-maps", "Working\nnvidia-smi sees Card One");
      }
    }
  }

  private static boolean showing(Node node) {
    return node.isVisible() && (node.getParent() == null || showing(node.getParent()));
  }
}
