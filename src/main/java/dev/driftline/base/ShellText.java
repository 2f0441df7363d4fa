package dev.driftline.base;

/** Text in a command line that a POSIX shell will read, where it has to stay text. */
public final class ShellText {
  private ShellText() {}

  public static String word(String text) {
    return text.matches("[\\w@%+=:,./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** An option with its value, which is not taken for another option. */
  public static String option(String name, String value) {
    return name + (value.startsWith("-") ? "=" : " ") + word(value);
  }

  /** The last word of a command, which is not taken for an option. */
  public static String operand(String text) {
    return (text.startsWith("-") ? "-- " : "") + word(text);
  }
}
