package dev.driftline.fleet;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Turns the lines of one log into plain, masked text. */
final class LogText {
  private static final Pattern ESCAPES =
      Pattern.compile(
          "\\e\\[[0-?]*+[ -/]*+[@-~]|\\e\\][^\\a\\e]*+(?:\\a|\\e\\\\)?|[\\p{Cc}\\p{Cf}&&[^\\t]]");

  private final String source;
  private final UnaryOperator<String> mask;

  /** By the host's clock. The rest of a long line has no stamp, and keeps the last one. */
  private Instant time = Instant.EPOCH;

  LogText(String source, UnaryOperator<String> mask) {
    this.source = source;
    this.mask = mask;
  }

  /** Escapes go first, as one in the middle of a secret would hide it from the mask. */
  LogLine parse(String stamped) {
    String[] parts = stamped.split(" ", 2);
    String text;
    try {
      time = Instant.parse(parts[0]);
      text = parts.length > 1 ? parts[1] : "";
    } catch (DateTimeParseException restOfALongLine) {
      text = stamped;
    }
    return new LogLine(time, source, mask.apply(ESCAPES.matcher(text).replaceAll("")));
  }
}
