package dev.driftline.base.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes JSON trees as block YAML, in the style of Compose's YAML library. */
public final class YamlWriter {
  private static final Set<String> OLD_BOOLEANS =
      Set.of(
          "y", "Y", "yes", "Yes", "YES", "n", "N", "no", "No", "NO", "on", "On", "ON", "off", "Off",
          "OFF");
  private static final Pattern BASE_60 =
      Pattern.compile("[-+]?[0-9][0-9_]*+(?::[0-5]?[0-9])++(?:\\.[0-9_]*)?");
  private static final Pattern OTHER_NON_STRINGS =
      Pattern.compile("<<|[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)");
  private static final Pattern NOT_PLAIN =
      Pattern.compile("^(?:[ #,\\[\\]{}&*!|>'\"%@`]|[-?](?: |$)|---|\\.\\.\\.)|:(?: |$)| #| $");
  private static final String ESCAPED = "\0\u0007\b\t\n\u000B\f\r\u001B\"\\\u0085";
  private static final String ESCAPES = "0abtnvfre\"\\N";
  private static final int WIDTH = 80;
  private static final int LONGEST_SIMPLE_KEY = 128;

  private final StringBuilder out = new StringBuilder();

  private YamlWriter() {}

  public static String write(JsonNode document) {
    YamlWriter writer = new YamlWriter();
    writer.item(document, "");
    return writer.out.toString();
  }

  /** Orders keys with runs of digits compared as numbers, and letters after other characters. */
  public static int compareKeys(String a, String b) {
    int at = Arrays.mismatch(a.toCharArray(), b.toCharArray());
    if (at < 0 || at == a.length() || at == b.length()) {
      return a.length() - b.length();
    }
    boolean inNumber = at > 0 && Character.isDigit(a.charAt(at - 1));
    boolean aIsLetter = Character.isLetter(a.charAt(at));
    if (aIsLetter != Character.isLetter(b.charAt(at))) {
      return aIsLetter == inNumber ? -1 : 1;
    }
    int longer = digitsFrom(a, at) - digitsFrom(b, at);
    return longer != 0 ? longer : a.charAt(at) - b.charAt(at);
  }

  private static int digitsFrom(String text, int start) {
    int end = start;
    while (end < text.length() && Character.isDigit(text.charAt(end))) {
      end++;
    }
    return end - start;
  }

  /** Writes a value whose first line is already indented. */
  private void item(JsonNode node, String indent) {
    if (node.isEmpty()) {
      out.append(
          node.isTextual()
              ? text(node.asText(), indent.isEmpty() ? "  " : indent)
              : Json.compact(node) + "\n");
      return;
    }
    String before = "";
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      JsonNode value = entry.getValue();
      String key = inline(entry.getKey());
      out.append(before)
          .append(key.length() > LONGEST_SIMPLE_KEY ? "? " + key + "\n" + indent : key);
      out.append(value.isEmpty() ? ": " : ":\n" + indent + "  ");
      item(value, indent + "  ");
      before = indent;
    }
    for (JsonNode value : node.isArray() ? node : List.<JsonNode>of()) {
      out.append(before).append("- ");
      item(value, indent + "  ");
      before = indent;
    }
  }

  private String text(String text, String indent) {
    boolean literal =
        text.contains("\n")
            && !text.contains(" \n")
            && !text.endsWith(" ")
            && !text.isBlank()
            && text.codePoints().allMatch(c -> c == '\n' || c == '\t' || isPrintable(c));
    if (!literal) {
      return folded(inline(text), indent) + "\n";
    }
    boolean startsIndented = Character.isWhitespace(text.replace("\n", "").charAt(0));
    StringBuilder block = new StringBuilder(startsIndented ? "|2" : "|");
    block.append(text.endsWith("\n\n") ? "+" : text.endsWith("\n") ? "" : "-").append('\n');
    text.lines()
        .forEach(line -> block.append(line.isEmpty() ? "" : indent).append(line).append('\n'));
    return block.toString();
  }

  /** Breaks the line at the first space past the width, which reads back as a space. */
  private String folded(String scalar, String indent) {
    StringBuilder lines = new StringBuilder();
    boolean escapes = scalar.startsWith("\"");
    int column = out.length() - out.lastIndexOf("\n") - 1;
    for (int i = 0; i < scalar.length(); i++) {
      char c = scalar.charAt(i);
      if (c == ' '
          && column > WIDTH
          && i > 1
          && i < scalar.length() - 2
          && scalar.charAt(i - 1) != ' '
          && (escapes || scalar.charAt(i + 1) != ' ')) {
        String lead = scalar.charAt(i + 1) == ' ' ? indent + "\\" : indent;
        lines.append('\n').append(lead);
        column = lead.length();
      } else {
        lines.append(c);
        column++;
      }
    }
    return lines.toString();
  }

  private static String inline(String text) {
    if (ScalarTypes.of(text) != YamlNode.Type.STRING
        || YamlTimestamps.parse(text).isPresent()
        || OTHER_NON_STRINGS.matcher(text).matches()
        || !text.codePoints().allMatch(YamlWriter::isPrintable)) {
      return doubleQuoted(text);
    }
    boolean quoted =
        OLD_BOOLEANS.contains(text)
            || BASE_60.matcher(text).matches()
            || NOT_PLAIN.matcher(text).find();
    return quoted ? "'" + text.replace("'", "''") + "'" : text;
  }

  private static String doubleQuoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints()
        .forEach(c -> {
          int known = ESCAPED.indexOf(c);
          if (known >= 0) {
            quoted.append('\\').append(ESCAPES.charAt(known));
          } else if (isPrintable(c)) {
            quoted.appendCodePoint(c);
          } else {
            quoted.append(c <= 0xFF ? "\\x%02X".formatted(c) : "\\u%04X".formatted(c));
          }
        });
    return quoted.append('"').toString();
  }

  private static boolean isPrintable(int c) {
    boolean special = c == 0x2028 || c == 0x2029 || c == 0xFEFF || c == 0xFFFE || c == 0xFFFF;
    return !special && !Character.isISOControl(c) && Character.getType(c) != Character.SURROGATE;
  }
}
