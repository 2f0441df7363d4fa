package dev.driftline.base;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** How long ago something happened, in the largest unit that fits. */
public final class Ages {
  private Ages() {}

  public static String since(Instant then) {
    Duration age = Duration.between(then, Instant.now());
    if (age.toDays() > 0) {
      return Amounts.count(age.toDays(), "day") + " ago";
    }
    if (age.toHours() > 0) {
      return Amounts.count(age.toHours(), "hour") + " ago";
    }
    return age.toMinutes() > 0
        ? Amounts.count(age.toMinutes(), "minute") + " ago"
        : "under a minute ago";
  }

  /** On this computer's clock, to the second. */
  public static String localTime(Instant time) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
        .format(time.atZone(ZoneId.systemDefault()));
  }
}
