package dev.driftline.desired.edit;

import dev.driftline.base.yaml.TextDecoder;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Changes one variable of an env file, and leaves every other byte. */
public final class EnvFileEdit {
  /** Groups: the name, the value, and the rest of the line. A quoted value may span lines. */
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?m)^[ \\t]*+(?:export[ \\t]++)?([\\w.\\[\\]-]++)[ \\t]*+[=:][ \\t]*+"
              + "(\"(?:[^\"\\\\]++|\\\\(?s:.))*+\"|'(?:[^'\\\\]++|\\\\(?s:.))*+'|.*?(?=[ \\t]*+(?:(?<= )#|$)))(.*\\R?)");

  private EnvFileEdit() {}

  /** The assignment that counts, as it is written. */
  public static Optional<String> written(byte[] bytes, Path file, String name) {
    return last(TextDecoder.verbatim(bytes, file), name).map(found -> found.group(2));
  }

  /**
   * A null {@code value} removes the line. A file that does not assign the name is left as it is.
   */
  public static byte[] apply(byte[] bytes, Path file, String name, @Nullable String value) {
    String text = TextDecoder.verbatim(bytes, file);
    return last(text, name)
        .map(found ->
            value == null
                ? text.substring(0, found.start()) + text.substring(found.end())
                : text.substring(0, found.start(2))
                    + spellLike(found.group(2), value)
                    + text.substring(found.end(2)))
        .map(edited -> TextDecoder.encodeLike(bytes, edited))
        .orElse(bytes);
  }

  /** As {@link #apply}, but a name that the file does not assign gets a line at its end. */
  public static byte[] put(byte[] bytes, Path file, String name, String value) {
    String text = TextDecoder.verbatim(bytes, file);
    if (last(text, name).isPresent()) {
      return apply(bytes, file, name, value);
    }
    String end = text.contains("\r\n") ? "\r\n" : "\n";
    return TextDecoder.encodeLike(
        bytes,
        text
            + (text.isEmpty() || text.endsWith("\n") ? "" : end)
            + name
            + "="
            + spell(value)
            + end);
  }

  /** So that it reads back as exactly this text. */
  public static String spell(String value) {
    return spellLike("", value);
  }

  private static String spellLike(String old, String value) {
    if (!old.startsWith("\"") && value.matches("[^'\\\\\\r\\n]*")) {
      return !old.startsWith("'") && value.matches("[\\w./:@,+=-]*") ? value : "'" + value + "'";
    }
    return '"'
        + value.replaceAll("[\"\\\\$]", "\\\\$0").replace("\n", "\\n").replace("\r", "\\r")
        + '"';
  }

  private static Optional<MatchResult> last(String text, String name) {
    return ASSIGNMENT
        .matcher(text)
        .results()
        .filter(found -> found.group(1).equals(name))
        .reduce((_, later) -> later);
  }
}
