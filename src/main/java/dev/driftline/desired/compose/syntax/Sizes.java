package dev.driftline.desired.compose.syntax;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Byte counts such as {@code 512m} and {@code 1.5GiB}. Every unit is a power of 1024. */
public final class Sizes {
  private static final String UNITS = "kmgtp";
  private static final Pattern WHOLE = Pattern.compile("[-+]?\\d{1,18}");
  private static final Pattern SIZE =
      Pattern.compile(
          "\\+?((?:\\d{1,30}\\.?\\d{0,30}|\\.\\d{1,30})(?:e[-+]?\\d{1,2})?) ?(?:([kmgtp])(?:i?b)?|b)?");

  private Sizes() {}

  public static long parse(String text) {
    if (WHOLE.matcher(text).matches()) {
      return Long.parseLong(text);
    }
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new SyntaxException("must be a size such as 512m or 2g");
    }
    int power = size.group(2) == null ? 0 : UNITS.indexOf(size.group(2)) + 1;
    double bytes = Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
    if (bytes >= 0x1p63) {
      throw new SyntaxException("is too large a size");
    }
    return (long) bytes;
  }
}
