package dev.driftline.base.yaml;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/**
 * Compose's parser takes three things that ours refuses: a dot in an anchor's name, an item that
 * starts with a colon as in {@code [--listen, :80]}, and {@code \'} in double quotes. Ours sees
 * ordinary characters in their place, and scalars get the real ones back.
 */
final class StandIns {
  private static final char DOT = '\uFDD0';
  private static final char COLON = '\uFDD1';
  private static final String BACKSLASH = "\uFDD2";

  /** Its first character stands apart, so that all others are passed over with one test. */
  private static final Pattern REFUSED =
      Pattern.compile(
          "[&*\\[,\\\\](?:(?<=[&*])[\\w-]++\\.[\\w.-]*+|(?<=[\\[,])\\s*+:(?=[^\\s,\\[\\]{}])|(?<=\\\\)[\\\\'])");

  private StandIns() {}

  static String hide(String text) {
    if (text.indexOf(DOT) >= 0
        || text.indexOf(COLON) >= 0
        || text.contains(BACKSLASH)
        || !mayBeRefused(text)) {
      return text;
    }
    return REFUSED
        .matcher(text)
        .replaceAll(found ->
            Matcher.quoteReplacement(
                found
                    .group()
                    .replace('.', DOT)
                    .replace(':', COLON)
                    .replace("\\'", BACKSLASH + "'")));
  }

  /** Most files have none of the three, and a search for plain text shows that far sooner. */
  private static boolean mayBeRefused(String text) {
    if (text.indexOf('&') >= 0 || text.indexOf('*') >= 0 || text.indexOf('\\') >= 0) {
      return true;
    }
    for (int at = text.indexOf(':', 1); at >= 0; at = text.indexOf(':', at + 1)) {
      char before = text.charAt(at - 1);
      if (before <= ' ' || before == '[' || before == ',') {
        return true;
      }
    }
    return false;
  }

  static String restore(ScalarEvent scalar) {
    String backslash = scalar.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED ? "" : "\\";
    return scalar.getValue().replace(DOT, '.').replace(COLON, ':').replace(BACKSLASH, backslash);
  }
}
