package dev.driftline.app.cli.output;

import java.util.HexFormat;

/** Shows, as text, the characters with which a host or a file could drive a terminal. */
public final class Escapes {
  private Escapes() {}

  /** For a value within a line. */
  public static String line(String text) {
    return document(text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t"));
  }

  /** Keeps line feeds and tabs. The escapes are JSON's, so a JSON text keeps its meaning. */
  static String document(String text) {
    StringBuilder safe = new StringBuilder();
    int done = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c < ' ' || c > '~') && isUnsafe(c)) {
        safe.append(text, done, i).append("\\u").append(HexFormat.of().toHexDigits(c));
        done = i + 1;
      }
    }
    return done == 0 ? text : safe.append(text, done, text.length()).toString();
  }

  private static boolean isUnsafe(char c) {
    boolean breaksOrReorders =
        (c >= 0x2028 && c <= 0x202e)
            || (c >= 0x2066 && c <= 0x2069)
            || c == 0x061c
            || c == 0x200e
            || c == 0x200f;
    return breaksOrReorders || (Character.isISOControl(c) && c != '\n' && c != '\t');
  }
}
