package dev.driftline.app.ui.state;

import dev.driftline.drift.report.StackReport;
import java.time.Duration;

/** Phrases that several features need. */
public final class Words {
  private Words() {}

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  public static String ago(Duration age) {
    if (age.toSeconds() < 5) {
      return "just now";
    }
    if (age.toMinutes() < 1) {
      return age.toSeconds() + " s ago";
    }
    if (age.toHours() < 1) {
      return age.toMinutes() + " min ago";
    }
    return (age.toDays() < 1 ? age.toHours() + " h" : count(age.toDays(), "day")) + " ago";
  }

  /** What to say of a stack that is in sync, after a colon. */
  public static String matching(StackReport stack) {
    return "what runs matches the files"
        + (stack.held().isEmpty() && stack.ignored().isEmpty()
            ? "."
            : ", but for what is held or ignored.");
  }
}
