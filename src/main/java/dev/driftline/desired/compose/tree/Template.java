package dev.driftline.desired.compose.tree;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.VariableUse.Resolution;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills in {@code $NAME} and {@code ${NAME:-default}} in one value. */
public final class Template {
  /** Finds a variable; null when it is unset. */
  public interface Lookup {
    @Nullable Variable find(String name);
  }

  private final Lookup lookup;
  private final Origin origin;
  private final Budget budget;
  private final StringBuilder out = new StringBuilder();
  private final List<Use> uses = new ArrayList<>();

  private Template(Lookup lookup, Origin origin, Budget budget) {
    this.lookup = lookup;
    this.origin = origin;
    this.budget = budget;
  }

  public static Variable expand(String text, Lookup lookup, Origin origin, Budget budget) {
    if (text.indexOf('$') < 0) {
      return Variable.of(text);
    }
    Template template = new Template(lookup, origin, budget);
    template.append(text, 0);
    return new Variable(template.out.toString(), List.copyOf(template.uses));
  }

  private void append(String text, int depth) {
    Budget.checkDepth(depth, "variables", origin);
    int at = 0;
    for (int dollar = text.indexOf('$'); dollar >= 0; dollar = text.indexOf('$', at)) {
      out.append(text, at, dollar);
      at = nameEnd(text, dollar + 1);
      if (at > dollar + 1) {
        substitute(text.substring(dollar + 1, at), "", "", depth);
      } else if (text.startsWith("{", at)) {
        at = appendBraced(text, at + 1, depth);
      } else {
        out.append('$');
        at += text.startsWith("$", at) ? 1 : 0;
      }
    }
    out.append(text, at, text.length());
  }

  /** Returns the index after the closing brace. */
  private int appendBraced(String text, int start, int depth) {
    int nameEnd = nameEnd(text, start);
    int close = closingBrace(text, nameEnd);
    if (nameEnd == start || close < 0) {
      throw invalid();
    }
    int operatorEnd = close == nameEnd ? close : nameEnd + (text.charAt(nameEnd) == ':' ? 2 : 1);
    if (close > nameEnd && "-+?".indexOf(text.charAt(operatorEnd - 1)) < 0) {
      throw invalid();
    }
    substitute(
        text.substring(start, nameEnd),
        text.substring(nameEnd, operatorEnd),
        text.substring(operatorEnd, close),
        depth);
    return close + 1;
  }

  private void substitute(String name, String operator, String operand, int depth) {
    Variable variable = lookup.find(name);
    budget.spend(1, variable == null ? 0 : variable.value().length(), origin);
    if (variable != null && !(operator.startsWith(":") && variable.value().isEmpty())) {
      uses.add(variable.usedAs(name, origin));
      if (operator.endsWith("+")) {
        append(operand, depth + 1);
      } else {
        out.append(variable.value());
      }
      return;
    }
    if (operator.endsWith("?")) {
      throw new InputException(
          origin,
          "the required variable "
              + name
              + " has no value"
              + (operand.isEmpty() ? "." : ": " + operand));
    }
    int start = out.length();
    if (operator.endsWith("-")) {
      append(operand, depth + 1);
    }
    budget.spend(0, out.length() - start, origin);
    Resolution resolution = operator.isEmpty() ? Resolution.BLANK : Resolution.FALLBACK;
    uses.add(new Use(name, resolution, out.substring(start), origin, List.of()));
  }

  /** The brace that balances the opening one or, failing that, the line's last; -1 for none. */
  private int closingBrace(String text, int from) {
    int open = 1;
    int last = -1;
    boolean counts = true;
    int at = from;
    for (; at < text.length() && text.charAt(at) != '\n' && open > 0; at++) {
      char c = text.charAt(at);
      last = c == '}' ? at : last;
      if (counts && (c == '{' || c == '}')) {
        open += c == '{' ? 1 : -1;
      }
      // Compose does not count the character after an opening brace, so {{ opens only once.
      counts = !(counts && c == '{');
    }
    return last;
  }

  private static int nameEnd(String text, int start) {
    int end = start;
    while (end < text.length() && isNameCharacter(text.charAt(end), end == start)) {
      end++;
    }
    return end;
  }

  private static boolean isNameCharacter(char c, boolean first) {
    return c == '_' || (c < 128 && (first ? Character.isLetter(c) : Character.isLetterOrDigit(c)));
  }

  private InputException invalid() {
    return new InputException(
        origin,
        "a ${...} here is not ${NAME}, ${NAME:-default}, ${NAME:+other} or ${NAME:?error}. For a literal $, write $$.");
  }
}
