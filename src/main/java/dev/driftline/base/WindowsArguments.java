package dev.driftline.base;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Quotes arguments for Windows, where a program gets one line and splits it by itself. Java leaves
 * a quoted argument as it is, and does not escape the quotes inside any other.
 */
final class WindowsArguments {
  private static final Pattern PLAIN = Pattern.compile("[\\w@+:./\\\\-]+");
  private static final Pattern BACKSLASHES_BEFORE_A_QUOTE = Pattern.compile("(\\\\*+)(\"|\\z)");

  /** No quoting keeps {@code cmd.exe}, which runs batch files, from acting on these. */
  private static final Pattern ACTIVE_IN_BATCH = Pattern.compile("[\"%!\\r\\n]");

  private WindowsArguments() {}

  static List<String> quote(String program, List<String> arguments) {
    String name = program.replaceFirst(".*[/\\\\]", "").toLowerCase(Locale.ROOT);
    if (name.equals("cmd.exe")) {
      // With /s, it drops the outer quotes of its command, and knows no escapes.
      return arguments.stream().map(word -> isPlain(word) ? word : '"' + word + '"').toList();
    }
    if ((name.endsWith(".cmd") || name.endsWith(".bat"))
        && arguments.stream().anyMatch(ACTIVE_IN_BATCH.asPredicate())) {
      throw new DriftlineException(
          name + " is a batch file, which cannot safely be given a quote, %, ! or a line break.");
    }
    return arguments.stream().map(word -> isPlain(word) ? word : quoted(word)).toList();
  }

  private static boolean isPlain(String word) {
    return PLAIN.matcher(word).matches();
  }

  private static String quoted(String word) {
    return '"'
        + BACKSLASHES_BEFORE_A_QUOTE
            .matcher(word)
            .replaceAll(found -> found.group(2).isEmpty() ? "$1$1" : "$1$1\\\\\"")
        + '"';
  }
}
