package dev.driftline.desired.edit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.base.yaml.Span;
import dev.driftline.base.yaml.YamlWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The smallest changes to a YAML text that add, replace or remove one entry of a mapping. */
final class YamlText {
  private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

  private final String text;
  private final Span root;
  private final YamlStyle style;

  YamlText(String text, int document) {
    this.text = text;
    root = Span.documents(text).get(document);
    boolean json =
        root.flow()
            && root.children().stream().allMatch(top -> text.charAt(top.key().start()) == '"');
    String step =
        root.children().stream()
            .filter(top -> !top.value().flow())
            .flatMap(top -> top.value().children().stream())
            .map(entry -> indentOf(startOf(entry)))
            .findFirst()
            .orElse("  ");
    Matcher lineEnd = LINE_END.matcher(text);
    style = new YamlStyle(json, step, lineEnd.find() ? lineEnd.group() : "\n");
  }

  Span root() {
    return root;
  }

  String add(Span mapping, String key, JsonNode value) {
    if (mapping.children().isEmpty()) {
      return splice(mapping.end() - 1, mapping.end() - 1, style.flowEntry(key, value));
    }
    Span.Entry last = mapping.children().getLast();
    int end = endOf(last);
    int lineEnd = endOfLine(end);
    String indent = indentOf(startOf(last));
    if (!mapping.flow()) {
      return splice(lineEnd, lineEnd, style.block(Json.object().set(key, value), indent));
    }
    String entry = style.flowEntry(key, value);
    String ownLine = style.lineEnd() + indent + entry;
    if (lineEnd >= mapping.end()) {
      return splice(end, end, "," + (startsLine(last.key().start()) ? ownLine : " " + entry));
    }
    // A comment on the last entry's line stays with that entry.
    String rest = text.substring(end, lineEnd);
    return splice(
        end, lineEnd, rest.strip().startsWith(",") ? rest + ownLine + "," : "," + rest + ownLine);
  }

  String replace(Span mapping, Span.Entry entry, JsonNode value) {
    Span old = entry.value();
    if (old.start() == old.end() && !text.startsWith(":", old.start() - 1)) {
      // A key may stand alone, as in {a, b} or after a question mark.
      int at = mapping.flow() ? entry.key().end() : endOfLine(entry.key().end());
      return splice(
          at,
          at,
          (mapping.flow() ? "" : style.lineEnd() + indentOf(startOf(entry)))
              + ": "
              + style.flow(value));
    }
    boolean inLine = old.start() < endOfLine(entry.key().end()) || old.start() == old.end();
    if (old.flow() || mapping.flow() || (inLine && !YamlStyle.takesLines(value))) {
      return splice(
          old.start(),
          old.end(),
          old.start() == old.end() ? " " + style.flow(value) : spelledLike(old, mapping, value));
    }
    int colon = nextToken(entry.key().end()) + 1;
    String comment =
        inLine
            ? text.substring(old.end(), endOfLine(old.end()))
            : text.substring(colon, Math.min(old.start(), endOfLine(colon))).stripTrailing();
    String indent = indentOf(startOf(entry)) + style.indentStep();
    return splice(
        colon,
        endOfLine(old.end()),
        YamlStyle.takesLines(value)
            ? comment + style.block(value, indent)
            : " " + style.flow(value) + comment);
  }

  String remove(Span mapping, Span.Entry entry) {
    int start = startOf(entry);
    int end = endOf(entry);
    if (!mapping.flow()) {
      return withoutLines(start, end);
    }
    int comma = nextToken(end);
    boolean hasComma = text.charAt(comma) == ',';
    String rest;
    if (hasComma && !text.substring(end, comma).isBlank()) {
      rest = splice(start, comma + 1, text.substring(end, comma));
    } else {
      rest = withoutFlow(start, hasComma ? comma + 1 : end);
    }
    int index = mapping.children().indexOf(entry);
    if (hasComma || index == 0) {
      return rest;
    }
    int before = nextToken(endOf(mapping.children().get(index - 1)));
    int after = text.substring(before + 1, start).equals(" ") ? start : before + 1;
    return rest.substring(0, before) + rest.substring(after);
  }

  String addItem(Span list, JsonNode value) {
    Span last = list.items().getLast();
    String item = spelledLike(last, list, value);
    if (list.flow()) {
      return splice(last.end(), last.end(), ", " + item);
    }
    int lineEnd = endOfLine(last.end());
    int dash = dashOf(list, list.items().size() - 1);
    String gap = text.substring(dash + 1, last.start());
    return splice(
        lineEnd,
        lineEnd,
        style.lineEnd() + indentOf(dash) + "-" + (gap.matches(" +") ? gap : " ") + item);
  }

  String replaceItem(Span list, int index, JsonNode value) {
    Span old = list.items().get(index);
    return splice(
        old.start(),
        old.end(),
        (old.start() == old.end() ? " " : "") + spelledLike(old, list, value));
  }

  /** The list has other items. */
  String removeItem(Span list, int index) {
    Span item = list.items().get(index);
    if (!list.flow()) {
      return withoutLines(dashOf(list, index), item.end());
    }
    int next = nextToken(item.end());
    return text.charAt(next) == ','
        ? withoutFlow(item.start(), next + 1)
        : splice(list.items().get(index - 1).end(), item.end(), "");
  }

  /**
   * Text keeps the quotes of the value that it follows, or its lack of them, where that is safe.
   */
  private String spelledLike(Span model, Span parent, JsonNode value) {
    String plain = value.asText();
    char opening = model.start() < model.end() ? text.charAt(model.start()) : ' ';
    if (!value.isTextual() || style.json() || plain.chars().anyMatch(Character::isISOControl)) {
      return style.flow(value);
    }
    if (opening == '\'' || opening == '"') {
      return opening == '"' ? Json.compact(value) : "'" + plain.replace("'", "''") + "'";
    }
    boolean safe =
        YamlWriter.write(value).equals(plain + "\n")
            && !(parent.flow() && plain.matches(".*[\\[\\]{},:?].*"));
    return safe ? plain : style.flow(value);
  }

  /** With the question mark of an explicit key. */
  private int startOf(Span.Entry entry) {
    String before =
        text.substring(startOfLine(entry.key().start()), entry.key().start()).stripTrailing();
    return before.endsWith("?")
        ? startOfLine(entry.key().start()) + before.length() - 1
        : entry.key().start();
  }

  /** The parser puts the value of a key that stands alone at whatever comes next. */
  private int endOf(Span.Entry entry) {
    Span value = entry.value();
    return value.start() == value.end() && !text.startsWith(":", value.start() - 1)
        ? entry.key().end()
        : value.end();
  }

  /**
   * An item may start on a later line than its dash, and the first dash follows any anchor or tag.
   */
  private int dashOf(Span list, int index) {
    int at = nextToken(index == 0 ? list.start() : list.items().get(index - 1).end());
    while (text.charAt(at) == '&' || text.charAt(at) == '!') {
      while (!Character.isWhitespace(text.charAt(at))) {
        at++;
      }
      at = nextToken(at);
    }
    return text.charAt(at) == '-' ? at : text.lastIndexOf('-', at);
  }

  private String withoutFlow(int start, int end) {
    if (startsLine(start) && nextToken(end) >= endOfLine(end)) {
      return withoutLines(start, end);
    }
    boolean spaceFollows = text.startsWith(", ", end - 1) && nextToken(end) == end + 1;
    return splice(start, spaceFollows ? end + 1 : end, "");
  }

  private String withoutLines(int start, int end) {
    int from = startOfLine(start);
    int to = endOfLine(end);
    if (!startsLine(start)) {
      // As in "- - a": what leads the line stays, and the next entry moves up to it.
      return splice(start, nextToken(end), "");
    }
    if (to < text.length()) {
      return splice(from, to + (text.startsWith("\r\n", to) ? 2 : 1), "");
    }
    return splice(Math.max(0, from - (text.startsWith("\r\n", from - 2) ? 2 : 1)), to, "");
  }

  /** Skips white space and comments. */
  private int nextToken(int from) {
    int at = from;
    while (at < text.length()
        && (Character.isWhitespace(text.charAt(at)) || text.charAt(at) == '#')) {
      at = text.charAt(at) == '#' ? endOfLine(at) : at + 1;
    }
    return at;
  }

  private boolean startsLine(int at) {
    return text.substring(startOfLine(at), at).isBlank();
  }

  private String indentOf(int at) {
    String before = text.substring(startOfLine(at), at);
    return before.isBlank() ? before : " ".repeat(before.length());
  }

  private int startOfLine(int at) {
    return Math.max(text.lastIndexOf('\n', at - 1), text.lastIndexOf('\r', at - 1)) + 1;
  }

  private int endOfLine(int at) {
    Matcher lineEnd = LINE_END.matcher(text);
    return lineEnd.find(at) ? lineEnd.start() : text.length();
  }

  private String splice(int start, int end, String replacement) {
    return text.substring(0, start) + replacement + text.substring(end);
  }
}
