package dev.driftline.base;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Quantities in words. */
public final class Amounts {
  private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB");
  private static final int STEP = 1024;

  private Amounts() {}

  public static String cpus(long nanos) {
    return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString();
  }

  /** Of one core, as {@code docker stats} has it. */
  public static String percent(double cores) {
    return String.format(Locale.ROOT, cores < 0.1 ? "%.1f%%" : "%.0f%%", cores * 100)
        .replace(".0", "");
  }

  public static String roughBytes(long bytes) {
    int unit = 0;
    double amount = (double) bytes;
    for (; amount >= STEP && unit < UNITS.size() - 1; unit++) {
      amount /= STEP;
    }
    return String.format(Locale.ROOT, "%.1f", amount).replace(".0", "") + " " + UNITS.get(unit);
  }

  public static String roughly(Duration time) {
    if (time.toMinutes() < 2) {
      return Math.max(1, time.toSeconds()) + " s";
    }
    if (time.toHours() < 2) {
      return time.toMinutes() + " min";
    }
    return time.toDays() < 2 ? time.toHours() + " h" : time.toDays() + " days";
  }

  /** Such as {@code 1 task} and {@code 2 tasks}. */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
