package dev.driftline.base;

import java.time.Duration;
import java.time.Instant;

/** How long ago something happened, in the largest unit that fits. */
public final class Ages {
  private Ages() {}

  public static String since(Instant then) {
    Duration age = Duration.between(then, Instant.now());
    if (age.toDays() > 0) {
      return ago(age.toDays(), "day");
    }
    if (age.toHours() > 0) {
      return ago(age.toHours(), "hour");
    }
    return age.toMinutes() > 0 ? ago(age.toMinutes(), "minute") : "under a minute ago";
  }

  private static String ago(long count, String unit) {
    return count + " " + unit + (count == 1 ? "" : "s") + " ago";
  }
}
