package dev.driftline.base;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A hotfix that a sync must leave alone for a while.
 *
 * @param field as in {@code ignore}, such as {@code web.environment.MODE}
 */
public record Hold(String field, String reason, Instant until) {
  public static final String EXPIRY_FORMS =
      "a length such as 90m, 4h or 2d, or a time with its zone such as 2027-01-31T18:00Z";
  private static final DateTimeFormatter SHOWN =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final Pattern LENGTH = Pattern.compile("(\\d{1,4}) ?([mhdw])");

  /** A hold that starts now. {@code expiry} is in one of the {@link #EXPIRY_FORMS}. */
  public static Hold place(String field, String reason, String expiry, Instant now) {
    if (reason.isBlank()) {
      throw new DriftlineException("A hold needs a reason, so that others know why it is there.");
    }
    Instant until =
        length(expiry.strip())
            .map(now.truncatedTo(ChronoUnit.SECONDS)::plus)
            .or(() -> time(expiry.strip()))
            .orElseThrow(() -> new DriftlineException("The expiry must be " + EXPIRY_FORMS + "."));
    if (!until.isAfter(now)) {
      throw new DriftlineException("The expiry must lie in the future.");
    }
    return new Hold(field, reason.strip(), until);
  }

  /** A time without a zone would expire at another moment on each computer, so it is none. */
  public static Optional<Instant> time(String written) {
    try {
      return Optional.of(OffsetDateTime.parse(written).toInstant());
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  public boolean inForce(Instant now) {
    return now.isBefore(until);
  }

  /** One sentence with the reason, and the time that is left or when it ran out. */
  public String remark(Instant now) {
    String why = reason.replaceFirst("\\.$", "");
    return inForce(now)
        ? "Held until %s (%s left): %s."
            .formatted(SHOWN.format(until), left(Duration.between(now, until)), why)
        : "The hold expired at %s: %s.".formatted(SHOWN.format(until), why);
  }

  private static String left(Duration time) {
    long minutes = Math.ceilDiv(time.toMillis(), Duration.ofMinutes(1).toMillis());
    Duration rounded = Duration.ofMinutes(minutes);
    if (rounded.toDays() > 1) {
      return rounded.toDays() + " days";
    }
    return rounded.toHours() > 1
        ? rounded.toHours() + " hours"
        : minutes + (minutes == 1 ? " minute" : " minutes");
  }

  private static Optional<Duration> length(String written) {
    Matcher length = LENGTH.matcher(written);
    if (!length.matches()) {
      return Optional.empty();
    }
    ChronoUnit unit =
        switch (length.group(2)) {
          case "m" -> ChronoUnit.MINUTES;
          case "h" -> ChronoUnit.HOURS;
          case "d" -> ChronoUnit.DAYS;
          default -> ChronoUnit.WEEKS;
        };
    return Optional.of(unit.getDuration().multipliedBy(Long.parseLong(length.group(1))));
  }
}
