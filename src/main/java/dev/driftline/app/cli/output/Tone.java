package dev.driftline.app.cli.output;

/** What a piece of text means, which decides its colour on a terminal. */
public enum Tone {
  PLAIN(""),
  STRONG("1"),
  QUIET("2"),
  GOOD("32"),
  CAUTION("33"),
  BAD("31"),
  ACCENT("36");

  private final String code;

  Tone(String code) {
    this.code = code;
  }

  String paint(String text) {
    return code.isEmpty() || text.isEmpty() ? text : "\033[" + code + "m" + text + "\033[0m";
  }
}
