package dev.driftline.app.ui.state;

import dev.driftline.drift.report.StackReport;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** How a host stood before Driftline lost touch with it. */
public record LastSeen(Instant at, List<StackReport> stacks) {
  public String age() {
    return Words.ago(Duration.between(at, Instant.now()));
  }

  /** By this computer's clock, such as {@code Fri 10:42}, or the date if that is a week ago. */
  public String time() {
    boolean recent = Duration.between(at, Instant.now()).toDays() < 6;
    return DateTimeFormatter.ofPattern(recent ? "EEE HH:mm" : "d MMM uuuu", Locale.ENGLISH)
        .format(at.atZone(ZoneId.systemDefault()));
  }
}
