package dev.driftline.app.ui.dock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.fleet.logs.LogLine;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class LogBufferTest {
  @Test
  void aFloodKeepsTheNewestLinesInOrderWhicheverSourceCameFirst() {
    LogBuffer buffer = new LogBuffer();
    int each = 3 * LogBuffer.KEPT_LINES;
    for (int source = 0; source < 2; source++) {
      for (int line = 0; line < each; line++) {
        buffer.add(line(2L * line + source, "text"));
      }
    }

    assertThat(buffer.added()).isEqualTo(2L * each);
    assertThat(buffer.lines().stream().map(line -> line.time().getEpochSecond()).toList())
        .isEqualTo(
            java.util.stream.LongStream.range(2L * each - LogBuffer.KEPT_LINES, 2L * each)
                .boxed()
                .toList());
  }

  @Test
  void aLongLineIsCut() {
    LogBuffer buffer = new LogBuffer();
    buffer.add(line(0, "x".repeat(60_000)));

    assertThat(buffer.lines().getFirst().text())
        .isEqualTo("x".repeat(LogBuffer.KEPT_CHARACTERS) + "…");
  }

  private static LogLine line(long second, String text) {
    return new LogLine(
        Instant.ofEpochSecond(second), new LogLine.Source("h", "web", "web-1"), false, text);
  }
}
