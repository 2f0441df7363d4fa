package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageCommandsTest {
  @TempDir Path home;

  @Test
  void logsAreMergedByTimeAndAnUnreadHostIsNamed() throws IOException {
    CommandRun run = run("logs", "proxy", "--demo", "--format", "json").exiting(2);
    List<JsonNode> lines = new ArrayList<>();
    for (String line : run.out().lines().toList()) {
      lines.add(Json.parse(line));
    }

    assertThat(lines).extracting(line -> line.path("at").asText()).isSorted();
    assertThat(lines).extracting(line -> line.path("host").asText()).containsOnly("atlas", "birch");
    assertThat(lines.getFirst().fieldNames())
        .toIterable()
        .containsExactly("at", "host", "service", "container", "stream", "text");
    assertThat(run.err()).contains("cedar: ");
    assertThat(run("logs", "shop", "--demo", "--service", "web").exiting(0).out())
        .contains("atlas/shop-web-1 ! upstream payments")
        .doesNotContain("worker");
  }

  @ParameterizedTest
  @CsvSource({
    "logs shpo --demo, has no stack",
    "logs shop --demo --service wbe, no service",
    "logs shop --demo --tail -1, from 0 to",
    "usage shpo --demo, has no stack"
  })
  void aWrongQuestionIsRefused(String line, String message) {
    assertThat(run(line.split(" ", -1)).exiting(2).err()).contains(message);
  }

  @Test
  void usageGivesTheLiveLimitBesideTheDeclaredOne() {
    JsonNode usage =
        run("usage", "shop", "--service", "web", "--demo", "--format", "json").exiting(0).json();

    assertThat(usage.path("containers")).hasSize(1);
    assertThat(usage.at("/containers/0/memory_limit").asLong()).isEqualTo(1 << 30);
    assertThat(usage.at("/containers/0/declared/memory_limit").asLong()).isEqualTo(512 << 20);
    assertThat(usage.at("/containers/0/cpu").asDouble()).isPositive();
    assertThat(usage.path("volumes").findValuesAsText("name")).containsExactly("shop_db");
    assertThat(usage.path("ports").findValuesAsText("port")).containsExactly("8000");
  }

  private CommandRun run(String... arguments) {
    return CommandRun.of(
        new Computer(Map.of("DRIFTLINE_HOME", home.resolve("state").toString()), home, home),
        arguments);
  }
}
