package dev.driftline.fleet.logs;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes apart the lines of one log, and makes their text plain. */
final class LogText {
  private static final Pattern ESCAPES =
      Pattern.compile(
          "\\e\\[[0-?]*+[ -/]*+[@-~]|\\e\\][^\\a\\e]*+(?:\\a|\\e\\\\)?|[\\p{Cc}\\p{Cf}&&[^\\t]]");
  private static final Pattern TASK =
      Pattern.compile("(?:^|,)com\\.docker\\.swarm\\.task\\.id=(\\w+)");

  /** The engine stores a longer line in parts of this size, and puts the prefix before each. */
  private static final int PART = 16 * 1024;

  /** Not masked yet. {@code task} is empty outside a swarm. */
  record Parsed(Instant time, String task, String text) {}

  private final boolean ofService;

  // The rest of a very long line has no prefix, and keeps what the last one said.
  private Instant time = Instant.EPOCH;
  private String task = "";
  private String prefix = "";

  LogText(boolean ofService) {
    this.ofService = ofService;
  }

  /**
   * Escapes and prefixes go first, as one in the middle of a secret would hide it from the mask.
   */
  Parsed parse(String raw) {
    String text = raw;
    int stampEnd = wordEnd(raw, 0);
    try {
      time = Instant.parse(raw.substring(0, stampEnd));
      int end = ofService ? wordEnd(raw, stampEnd + 1) : stampEnd;
      Matcher found = TASK.matcher(raw.substring(Math.min(stampEnd + 1, end), end));
      task = found.find() ? found.group(1) : "";
      prefix = raw.substring(0, Math.min(end + 1, raw.length()));
      text = raw.substring(prefix.length());
    } catch (DateTimeParseException expected) {
      // It is such a rest.
    }
    if (raw.length() > PART / 4 && !prefix.isEmpty()) { // a character has up to four bytes
      text = text.replace(prefix, "");
    }
    boolean plain = text.chars().allMatch(c -> c >= ' ' && c <= '~');
    return new Parsed(time, task, plain ? text : ESCAPES.matcher(text).replaceAll(""));
  }

  private static int wordEnd(String text, int from) {
    int space = text.indexOf(' ', from);
    return space < 0 ? text.length() : space;
  }
}
