package dev.driftline.desired.compose.syntax;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as Compose reads and prints them. */
public final class Durations {
  private static final Pattern PART =
      Pattern.compile("(\\d{1,30}\\.?\\d{0,30}|\\.\\d{1,30})(ns|us|µs|μs|ms|s|m|h|d|w)");
  private static final long MICROSECOND = 1_000;
  private static final long MILLISECOND = 1_000_000;
  private static final long SECOND = 1_000_000_000;
  private static final long MINUTE = 60 * SECOND;
  private static final long HOUR = 60 * MINUTE;

  private Durations() {}

  /** Nanoseconds, from a text such as {@code 1m30s}. */
  public static long parse(String text) {
    int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    if (text.substring(at).equals("0")) {
      return 0;
    }
    long nanos = 0;
    Matcher part = PART.matcher(text);
    do {
      if (!part.region(at, text.length()).lookingAt()) {
        throw new SyntaxException("must be a duration with a unit, such as 30s or 1m30s");
      }
      try {
        BigDecimal amount =
            new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit(part.group(2))));
        nanos = Math.addExact(nanos, amount.toBigInteger().longValueExact());
      } catch (ArithmeticException e) {
        throw new SyntaxException("is too long a duration");
      }
      at = part.end();
    } while (at < text.length());
    return text.startsWith("-") ? -nanos : nanos;
  }

  /** As in {@code 1h0m0s} and {@code 1.5ms}. */
  public static String format(long nanos) {
    if (nanos <= 0) {
      return nanos == 0 ? "0s" : "-" + format(-nanos);
    }
    if (nanos < MICROSECOND) {
      return nanos + "ns";
    }
    if (nanos < SECOND) {
      return nanos < MILLISECOND ? decimal(nanos, 3) + "µs" : decimal(nanos, 6) + "ms";
    }
    return (nanos >= HOUR ? nanos / HOUR + "h" : "")
        + (nanos >= MINUTE ? nanos % HOUR / MINUTE + "m" : "")
        + decimal(nanos % MINUTE, 9)
        + "s";
  }

  private static String decimal(long digits, int places) {
    return BigDecimal.valueOf(digits, places).stripTrailingZeros().toPlainString();
  }

  private static long unit(String name) {
    return switch (name) {
      case "ns" -> 1;
      case "ms" -> MILLISECOND;
      case "s" -> SECOND;
      case "m" -> MINUTE;
      case "h" -> HOUR;
      case "d" -> 24 * HOUR;
      case "w" -> 7 * 24 * HOUR;
      default -> MICROSECOND;
    };
  }
}
