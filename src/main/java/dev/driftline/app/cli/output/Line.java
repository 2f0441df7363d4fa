package dev.driftline.app.cli.output;

import java.util.List;

/** One line of output. Whatever text is put into it stays text. */
public final class Line {
  public static final Line EMPTY = new Line("", "");

  private final String plain;
  private final String coloured;

  private Line(String plain, String coloured) {
    this.plain = plain;
    this.coloured = coloured;
  }

  public static Line of(String text) {
    return of(Tone.PLAIN, text);
  }

  public static Line of(Tone tone, String text) {
    String safe = Escapes.line(text);
    return new Line(safe, tone.paint(safe));
  }

  static Line join(String separator, List<Line> parts) {
    return parts.stream().reduce((all, next) -> all.plus(separator).plus(next)).orElse(EMPTY);
  }

  public Line plus(Line more) {
    return new Line(plain + more.plain, coloured + more.coloured);
  }

  public Line plus(String text) {
    return plus(of(text));
  }

  public Line plus(Tone tone, String text) {
    return plus(of(tone, text));
  }

  public Line indented(int spaces) {
    return of(" ".repeat(spaces)).plus(this);
  }

  int width() {
    return plain.codePointCount(0, plain.length());
  }

  public String text(boolean colour) {
    return (colour ? coloured : plain).stripTrailing();
  }
}
