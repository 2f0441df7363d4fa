package dev.driftline.app.ui.dock;

import dev.driftline.fleet.logs.LogLine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The newest lines of a log, in a fixed amount of memory. Any thread may add to it. */
final class LogBuffer {
  static final int KEPT_LINES = 10_000;
  static final int KEPT_CHARACTERS = 2_000;

  private final List<LogLine> lines = new ArrayList<>();
  private long added;

  synchronized void add(LogLine line) {
    String text = line.text();
    lines.add(
        text.length() > KEPT_CHARACTERS
            ? new LogLine(
                line.time(), line.source(), line.error(), text.substring(0, KEPT_CHARACTERS) + "…")
            : line);
    added++;
    if (lines.size() == 2 * KEPT_LINES) {
      trim();
    }
  }

  /** In the order of their times. */
  synchronized List<LogLine> lines() {
    trim();
    return List.copyOf(lines);
  }

  /** With those that have been dropped. */
  synchronized long added() {
    return added;
  }

  private void trim() {
    lines.sort(Comparator.comparing(LogLine::time));
    lines.subList(0, Math.max(0, lines.size() - KEPT_LINES)).clear();
  }
}
