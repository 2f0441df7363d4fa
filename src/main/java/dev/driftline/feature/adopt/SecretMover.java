package dev.driftline.feature.adopt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import dev.driftline.base.Shown;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes live values fit for a compose file: a secret becomes a variable, and {@code $} is doubled.
 */
final class SecretMover {
  private static final Set<String> NAMED =
      Set.of("environment", "labels", "annotations", "options", "driver_opts");
  private static final Set<String> WORDS = Set.of("command", "entrypoint", "test");

  private final SecretNames names;
  private final Secrets secrets;
  private final Collection<Container> containers;
  private final Map<String, String> variables = new LinkedHashMap<>();

  SecretMover(SecretNames names, Collection<Container> containers) {
    this.names = names;
    this.containers = containers;
    this.secrets = new Secrets(names);
    containers.forEach(secrets::learn);
  }

  /** What the env file must set. */
  Map<String, String> variables() {
    return variables;
  }

  JsonNode move(JsonNode project) {
    return moved(project, "", "");
  }

  private JsonNode moved(JsonNode node, String owner, String key) {
    if (node.isObject()) {
      ObjectNode copy = Json.object();
      boolean section = owner.isEmpty() && !key.isEmpty();
      node.forEachEntry((name, value) ->
          copy.set(
              name,
              NAMED.contains(key) && value.isTextual()
                  ? text(value.asText(), owner, name, isSecret(key, name, value.asText()))
                  : moved(value, section ? name : owner, name)));
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      List<String> masked = WORDS.contains(key) ? secrets.words(Json.strings(node)) : List.of();
      for (int at = 0; at < node.size(); at++) {
        String word = node.path(at).asText();
        String before = node.path(at - 1).asText();
        copy.add(
            WORDS.contains(key)
                ? text(
                    word,
                    owner,
                    before.matches("--[\\w.-]+") && masked.get(at).equals(Shown.MASK)
                        ? before.substring(2)
                        : key,
                    !masked.get(at).equals(word))
                : moved(node.path(at), owner, key));
      }
      return copy;
    }
    return node.isTextual() ? literal(node.asText()) : node;
  }

  /** Nothing says where a live value came from, so one that may be a password is moved too. */
  private boolean isSecret(String section, String name, String value) {
    return !secrets.named(name, value).equals(value)
        || (section.equals("environment")
            && (secrets.isSuspect(name, value)
                || containers.stream()
                    .anyMatch(container -> Secrets.isLabelledSecret(container, name))));
  }

  private JsonNode text(String value, String owner, String name, boolean secret) {
    if (value.isEmpty() || !secret) {
      return literal(value);
    }
    // Required, so that a computer without the env file gets an error and never a blank password.
    return new TextNode("${" + variable(value, owner, name) + ":?}");
  }

  /** Its name says that it is secret, which keeps it masked wherever it is used. */
  private String variable(String value, String owner, String name) {
    String plain = identifier(name) + (names.isSecret(identifier(name), value) ? "" : "_SECRET");
    return Stream.concat(
            Stream.of(plain, identifier(owner + "_" + plain)),
            Stream.iterate(2, n -> n + 1).map(n -> plain + "_" + n))
        .filter(candidate -> variables.computeIfAbsent(candidate, _ -> value).equals(value))
        .findFirst()
        .orElseThrow();
  }

  /** Names that start with COMPOSE_ would be settings of Compose's own. */
  private static String identifier(String name) {
    return name.toUpperCase(Locale.ROOT)
        .replaceAll("[^A-Z0-9]", "_")
        .replaceFirst("^(?=\\d|COMPOSE_)", "_");
  }

  private static JsonNode literal(String value) {
    return new TextNode(value.replace("$", "$$"));
  }
}
