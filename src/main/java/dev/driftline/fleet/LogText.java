package dev.driftline.fleet;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Turns what an engine sends as a log line into plain, masked text. */
final class LogText {
  private static final Pattern ESCAPES =
      Pattern.compile(
          "\\e\\[[0-?]*+[ -/]*+[@-~]|\\e\\][^\\a\\e]*+(?:\\a|\\e\\\\)?|[\\p{Cc}\\p{Cf}&&[^\\t]]");

  private LogText() {}

  /** Escapes go first, as one in the middle of a secret would hide it from the mask. */
  static LogLine parse(String source, String stamped, UnaryOperator<String> mask) {
    String[] parts = stamped.split(" ", 2);
    Instant time;
    String text;
    try {
      time = Instant.parse(parts[0]);
      text = parts.length > 1 ? parts[1] : "";
    } catch (DateTimeParseException restOfALongLine) {
      time = Instant.now();
      text = stamped;
    }
    return new LogLine(time, source, mask.apply(ESCAPES.matcher(text).replaceAll("")));
  }
}
