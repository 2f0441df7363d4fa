package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Computer;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimelineCommandTest {
  @TempDir Path home;

  @Test
  void listsTheChangesOfAServiceTheNewestFirst() {
    JsonNode events =
        run("timeline --demo shop --service web --host atlas --format json")
            .exiting(0)
            .json()
            .path("events");
    assertThat(events.valueStream().filter(event -> !event.path("fields").isEmpty()).limit(2))
        .map(event -> event.path("side").asText() + event.path("fields"))
        .containsExactly("desired[\"image\"]", "actual[\"mem_limit\"]");
    assertThat(run("timeline --demo assistant").out())
        .contains("crash loop", "Unwatched")
        .doesNotContain("shop");
    assertThat(run("timeline --demo --limit 1 --format csv").out())
        .startsWith("at,exact,")
        .hasLineCount(2);
  }

  /** The service is in sync, and unhealthy. */
  @ParameterizedTest
  @CsvSource({
    "monitoring --service alerts, 0",
    "monitoring --service alerts --fail-on degraded, 1",
    "monitoring --service alerts --fail-on progressing, 1",
    "wiki --fail-on progressing, 0",
    "proxy --fail-on degraded, 2",
    "wiki --fail-on healthy, 2"
  })
  void statusFailsOnAHealthOrWorse(String arguments, int code) {
    run("status --demo " + arguments).exiting(code);
  }

  @Test
  void aStackIsStoppedOnlyIfNoneOfItRuns() {
    assertThat(run("status --demo shop").out()).contains("Partly up").doesNotContain("Stopped");
    assertThat(run("status --demo backup").out()).contains("Stopped");
  }

  private CommandRun run(String line) {
    return CommandRun.of(new Computer(Map.of(), home, home), line.split(" "));
  }
}
