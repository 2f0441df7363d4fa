package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Computer;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SurveyCommandsTest {
  @TempDir Path home;

  @Test
  @EngineTest
  void listAndProbeAsTextAndAsJson() {
    try (TestStack stack =
        new TestStack(home, "services: {lookedup: {image: lab/app:1, gpus: [{device_ids: ['3']}]}}")
            .up()) {
      stack.workspaceFile();
      String container = stack.name + "-lookedup-1";
      String address =
          stack.inspect("lookedup-1", "{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}");
      Computer computer = stack.computer();

      assertThat(CommandRun.of(computer, "dns", "lookedup").exiting(0).out())
          .containsPattern(
              "lookedup +Service +✓ Answered +" + stack.name + "/lookedup +" + address);
      JsonNode name =
          CommandRun.of(computer, "dns", "lookedup." + stack.name + "_default", "--format", "json")
              .exiting(0)
              .json()
              .at("/networks/0/names/0");
      assertThat(name.at("/holders/0/addresses/0").asText()).isEqualTo(address);
      assertThat(CommandRun.of(computer, "dns", "nobody").exiting(1).out())
          .startsWith("Nothing answers to nobody");
      assertThat(
              CommandRun.of(computer, "dns", "lookedup", "--probe", container, "--format", "json")
                  .exiting(0)
                  .json()
                  .at("/probes/0/answer/0")
                  .asText())
          .isEqualTo(address);
      assertThat(CommandRun.of(computer, "dns", "--probe", "nobody").exiting(2).err())
          .contains("nobody is not running on h1.");
      assertThat(CommandRun.of(computer, "dns", "a b", "--probe", container).exiting(2).err())
          .contains("not a name that DNS can carry");

      assertThat(CommandRun.of(computer, "gpus").exiting(0).out())
          .contains("inventory unknown", container + "  reserved");
      assertThat(
              CommandRun.of(computer, "gpus", "--service", "lookedup", "--format", "json")
                  .exiting(0)
                  .json()
                  .at("/maps/0/devices/0/declared/0")
                  .asText())
          .isEqualTo(stack.name + "/lookedup");
    }
  }
}
