package dev.driftline.desired.compose.syntax;

import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The text that Compose makes of an unquoted number or date, and so gives to a container. */
public final class GoText {
  private GoText() {}

  /** As in {@code 1.1}, {@code 1000} and {@code 1.2345678e+07}. */
  public static String of(double number) {
    if (Double.compare(number, -0.0) == 0) {
      return "-0";
    }
    BigDecimal decimal = BigDecimal.valueOf(number).stripTrailingZeros();
    int exponent = decimal.precision() - decimal.scale() - 1;
    if (exponent >= -4 && exponent < 6) {
      return decimal.toPlainString();
    }
    String mantissa = decimal.scaleByPowerOfTen(-exponent).toPlainString();
    return mantissa + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  /** As in {@code 2024-02-01 00:00:00 +0000 UTC}. */
  public static String of(OffsetDateTime time) {
    String offset = DateTimeFormatter.ofPattern("xx", Locale.ROOT).format(time);
    String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    return String.join(
        " ", time.toLocalDate().toString(), clock, offset, offset.equals("+0000") ? "UTC" : offset);
  }
}
