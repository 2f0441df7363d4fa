package dev.driftline.base.yaml;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/** Puts the parser's errors in our own words, since its messages quote the source. */
final class SyntaxErrors {
  private record Hint(String clue, boolean atStartOfValue, String advice) {}

  private static final List<Hint> HINTS =
      List.of(
          new Hint(
              "mapping values are not allowed",
              false,
              "a key cannot start here. Check the indentation, or quote a value that holds \": \"."),
          new Hint(
              "could not find expected ':'", true, "a key needs a colon and a space after it."),
          new Hint(
              "escape",
              false,
              "a backslash in double quotes starts an escape, and this one is unknown. Use single quotes, or double the backslash."),
          new Hint("quoted scalar", true, "a quote opens here and never closes."),
          new Hint(
              "flow sequence", true, "the list that opens with [ here lacks a comma or its ]."),
          new Hint(
              "flow mapping", true, "the mapping that opens with { here lacks a comma or its }."),
          new Hint(
              "cannot start any token",
              false,
              "a value that starts with this character needs quotes."),
          new Hint("alias", false, "a value that starts with * needs quotes."),
          new Hint(
              "while parsing a block",
              false,
              "this does not line up with the lines above. Check the indentation and the quotes."));

  private SyntaxErrors() {}

  static InputException explain(MarkedYamlEngineException error, String text, Path file) {
    int line = lineOf(error.getProblemMark());
    if (isIndentedWithTab(text, line)) {
      return new InputException(
          new Origin(file, line), "a tab indents this line. YAML allows only spaces.");
    }
    String said = error.getContext() + " " + error.getProblem();
    for (Hint hint : HINTS) {
      if (said.contains(hint.clue())) {
        int at = hint.atStartOfValue() ? lineOf(error.getContextMark()) : line;
        return new InputException(new Origin(file, at), "invalid YAML: " + hint.advice());
      }
    }
    return new InputException(
        new Origin(file, line), "this is not valid YAML. Check the indentation and the quotes.");
  }

  static int lineOf(Optional<Mark> mark) {
    return mark.isPresent() ? mark.get().getLine() + 1 : 0;
  }

  private static boolean isIndentedWithTab(String text, int line) {
    String source = text.lines().skip(Math.max(0, line - 1)).findFirst().orElse("");
    return source.substring(0, source.length() - source.stripLeading().length()).contains("\t");
  }
}
