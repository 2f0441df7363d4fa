package dev.driftline.app.ui.state;

import dev.driftline.drift.report.StackReport;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** How a host stood before Driftline lost touch with it. */
public record LastSeen(Instant at, List<StackReport> stacks) {
  /** By this computer's clock, such as {@code Fri 10:42}. */
  public String time() {
    return DateTimeFormatter.ofPattern("EEE HH:mm", Locale.ENGLISH)
        .format(at.atZone(ZoneId.systemDefault()));
  }
}
