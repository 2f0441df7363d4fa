package dev.driftline.desired.compose.tree;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.VariableUse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the dotenv format: {@code .env}, {@code env_file} and {@code label_file}. */
public final class EnvFileParser {
  private static final String SPACES = " \t\f\u000B\u0085\u00A0";
  private static final String ESCAPES = "abfnrtv\\";
  private static final String ESCAPED = "\u0007\b\f\n\r\t\u000B\\";

  /** One variable that a file sets. */
  public record Assignment(Variable variable, Origin origin) {}

  private final Path file;
  private final String text;
  private final Template.Lookup outer;
  private final Map<String, Assignment> assigned;
  private final Budget budget;
  private final List<Use> dropped = new ArrayList<>();
  private int at;
  private int line = 1;

  /**
   * @param outer variables that win over those of the file when a value refers to one
   * @param assigned what earlier files set; this file's assignments are added to it
   */
  EnvFileParser(
      Path file,
      String text,
      Template.Lookup outer,
      Map<String, Assignment> assigned,
      Budget budget) {
    this.file = file;
    this.text = text;
    this.outer = outer;
    this.assigned = assigned;
    this.budget = budget;
    budget.spend(1, text.length(), new Origin(file, 0));
  }

  public void read() {
    while (skipToStatement()) {
      Origin origin = new Origin(file, line);
      String name = name(origin);
      if (at == text.length() || text.charAt(at) == '\n') {
        inherit(name, origin);
      } else {
        at++;
        skipSpaces();
        assign(name, value(origin), origin);
      }
    }
  }

  /** Reads {@code format: raw}, in which quotes and {@code $} are ordinary characters. */
  public void readRaw() {
    while (skipToStatement()) {
      Origin origin = new Origin(file, line);
      String statement = restOfLine();
      int equals = statement.indexOf('=');
      String name = equals < 0 ? statement : statement.substring(0, equals);
      if (name.isEmpty() || name.contains(" ") || name.contains("\t")) {
        throw badName(origin);
      }
      if (equals < 0) {
        inherit(name, origin);
      } else {
        assign(name, Variable.of(statement.substring(equals + 1)), origin);
      }
    }
  }

  /** The bare names so far that no variable gave a value. */
  public List<Use> dropped() {
    return List.copyOf(dropped);
  }

  private void inherit(String name, Origin origin) {
    Variable variable = outer.find(name);
    Assignment earlier = assigned.get(name);
    if (variable != null) {
      assign(name, new Variable(variable.value(), List.of(variable.usedAs(name, origin))), origin);
    } else if (earlier != null) {
      Variable kept = earlier.variable();
      Use use = new Use(name, VariableUse.Resolution.FALLBACK, kept.value(), origin, kept.uses());
      assign(name, new Variable(kept.value(), List.of(use)), earlier.origin());
    } else {
      budget.spend(1, 0, origin);
      dropped.add(new Use(name, VariableUse.Resolution.DROPPED, "", origin, List.of()));
    }
  }

  private void assign(String name, Variable variable, Origin origin) {
    budget.spend(1, 0, origin);
    assigned.put(name, new Assignment(variable, origin));
  }

  private boolean skipToStatement() {
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == '#') {
        restOfLine();
      } else if (isSpace(c) || Character.isWhitespace(c)) {
        next();
      } else {
        return true;
      }
    }
    return false;
  }

  private String name(Origin origin) {
    int afterExport = at + "export".length();
    if (text.startsWith("export", at)
        && afterExport < text.length()
        && isSpace(text.charAt(afterExport))) {
      at = afterExport;
      skipSpaces();
    }
    int start = at;
    for (; at < text.length() && "=:\n".indexOf(text.charAt(at)) < 0; at++) {
      char c = text.charAt(at);
      if (!Character.isLetterOrDigit(c) && "_.-[]".indexOf(c) < 0 && !isSpace(c)) {
        throw badName(origin);
      }
    }
    String name = withoutTrailingSpace(text.substring(start, at));
    if (name.contains(" ")) {
      throw badName(origin);
    }
    return name;
  }

  private Variable value(Origin origin) {
    if (text.startsWith("'", at)) {
      return Variable.of(quoted(origin));
    }
    String template = text.startsWith("\"", at) ? quoted(origin) : unquoted();
    return Template.expand(template, this::find, origin, budget);
  }

  private String unquoted() {
    String rest = restOfLine();
    int comment = rest.indexOf(" #");
    return withoutTrailingSpace(comment < 0 ? rest : rest.substring(0, comment));
  }

  private String quoted(Origin origin) {
    char quote = next();
    StringBuilder value = new StringBuilder();
    while (at < text.length()) {
      char c = next();
      if (c == quote) {
        return value.toString();
      }
      if (c == '\\' && at < text.length()) {
        value.append(escape(next(), quote));
      } else {
        value.append(c);
      }
    }
    throw new InputException(origin, "a quote opens here and never closes.");
  }

  private String escape(char c, char quote) {
    if (c == quote) {
      return String.valueOf(c);
    }
    if (quote == '\'') {
      return "\\" + c;
    }
    if (c == '0') {
      return octal();
    }
    if (c == '$') {
      return "$$";
    }
    int known = ESCAPES.indexOf(c);
    return known < 0 ? "\\" + c : ESCAPED.substring(known, known + 1);
  }

  /** After {@code \0}, three digits name a character. Compose drops the zero from any other. */
  private String octal() {
    String digits = text.substring(at, Math.min(at + 3, text.length()));
    if (!digits.matches("[0-3][0-7][0-7]")) {
      return "\\";
    }
    at += 3;
    return Character.toString(Integer.parseInt(digits, 8));
  }

  private @Nullable Variable find(String name) {
    Variable variable = outer.find(name);
    Assignment earlier = assigned.get(name);
    return variable == null && earlier != null ? earlier.variable() : variable;
  }

  private String restOfLine() {
    int start = at;
    int end = text.indexOf('\n', at);
    at = end < 0 ? text.length() : end;
    return text.substring(start, at);
  }

  private char next() {
    char c = text.charAt(at++);
    line += c == '\n' ? 1 : 0;
    return c;
  }

  private void skipSpaces() {
    while (at < text.length() && isSpace(text.charAt(at))) {
      at++;
    }
  }

  private static String withoutTrailingSpace(String text) {
    int end = text.length();
    while (end > 0 && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(0, end).stripTrailing();
  }

  private static boolean isSpace(char c) {
    return SPACES.indexOf(c) >= 0;
  }

  private static InputException badName(Origin origin) {
    return new InputException(
        origin, "expected NAME=value, with only letters, digits and _.- in the name.");
  }
}
