package dev.driftline.feature.export;

import java.util.regex.Pattern;

/** Markdown for a table's cell or a line, in which the given text stays text. */
final class Markdown {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|~&#!$]");

  /** Forges link addresses, mentions and issue numbers whatever is escaped, but not inside code. */
  private static final Pattern LINKABLE = Pattern.compile("(?i)://|www\\.|@|#\\d");

  private static final Pattern WORD = Pattern.compile("\\S+");
  private static final Pattern TICKS = Pattern.compile("`+");

  private Markdown() {}

  static String text(String text) {
    return WORD.matcher(visible(text))
        .replaceAll(word ->
            java.util.regex.Matcher.quoteReplacement(
                LINKABLE.matcher(word.group()).find()
                    ? code(word.group())
                    : MARKUP.matcher(word.group()).replaceAll("\\\\$0")));
  }

  static String code(String text) {
    // Parsers disagree on whether a bar after a backslash ends a cell, so none is left bare there.
    String body = visible(text).replace("\\|", "\\\\u007c").replace("|", "\\|");
    String fence =
        "`"
            .repeat(
                1
                    + TICKS
                        .matcher(body)
                        .results()
                        .mapToInt(run -> run.group().length())
                        .max()
                        .orElse(0));
    String pad = fence.length() > 1 ? " " : "";
    return fence + pad + body + pad + fence;
  }

  static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  static String header(String... titles) {
    return row(titles) + "|" + "---|".repeat(titles.length) + "\n";
  }

  private static String visible(String text) {
    return CONTROL
        .matcher(text.replace("\n", "\\n"))
        .replaceAll(control -> "\\\\u%04x".formatted(control.group().codePointAt(0)));
  }
}
