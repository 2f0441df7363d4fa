package dev.driftline.drift.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.base.Shown;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds where a secret belongs and none stands, as in {@code postgres://app:@db}. It tries a
 * stand-in between the words, and looks whether that would be masked.
 *
 * @param rules taught nothing, so that only names and shapes count
 */
record EmptySecrets(Secrets rules) {
  private static final String STAND_IN = "standin";
  private static final Pattern GAP = Pattern.compile("(?<=^|\\W|-[a-zA-Z])(?!\\w)");

  boolean areAt(List<String> path, JsonNode model) {
    JsonNode value = Json.at(model, path);
    JsonNode parent = Json.at(model, path.subList(0, path.size() - 1));
    if (parent.isArray()) {
      // An item may be secret by those before it.
      String before =
          parent
              .valueStream()
              .takeWhile(item -> !item.equals(value))
              .map(item -> item.asText() + " ")
              .collect(Collectors.joining());
      return areIn(before + Json.text(value), before.length(), rules::text);
    }
    if (value.isArray()) {
      // A command that was split into words has lost the empty one.
      return areIn(String.join("  ", Json.strings(value)) + " ", 0, rules::text);
    }
    String name = path.getLast();
    return name.equals("content")
        ? Json.text(value).lines().anyMatch(line -> areIn(line, 0, rules::document))
        : areIn(Json.text(value), 0, text -> rules.named(name, text));
  }

  private static boolean areIn(String text, int from, UnaryOperator<String> mask) {
    int secrets = count(mask.apply(text));
    return GAP.matcher(text)
        .results()
        .map(MatchResult::start)
        .filter(at -> at >= from)
        .map(at -> mask.apply(text.substring(0, at) + STAND_IN + text.substring(at)))
        .anyMatch(masked -> !masked.contains(STAND_IN) && count(masked) > secrets);
  }

  private static int count(String masked) {
    return masked.split(Pattern.quote(Shown.MASK), -1).length - 1;
  }
}
