package dev.driftline.mode.compose.reverse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;

/** Fills a part of a compose file from a part of an inspect output. Zero values are left out. */
public final class Attributes {
  private final JsonNode live;
  private final ObjectNode written;

  public Attributes(JsonNode live, ObjectNode written) {
    this.live = live;
    this.written = written;
  }

  public Attributes(JsonNode live) {
    this(live, Json.object());
  }

  ObjectNode json() {
    return written;
  }

  /** {@code key} may be nested, as in {@code LogConfig/Type}. */
  public Attributes copy(String attribute, String key) {
    return map(attribute, key, JsonNode::deepCopy);
  }

  Attributes map(String attribute, String key, UnaryOperator<JsonNode> convert) {
    JsonNode value = live.at("/" + key);
    return isSet(value) ? put(attribute, convert.apply(value)) : this;
  }

  Attributes unless(String attribute, String key, String usual) {
    return live.at("/" + key).asText().equals(usual) ? this : copy(attribute, key);
  }

  Attributes each(String attribute, String key, UnaryOperator<JsonNode> convert) {
    return map(
        attribute, key, items -> Json.array().addAll(items.valueStream().map(convert).toList()));
  }

  public Attributes entries(String attribute, String key, BiPredicate<String, JsonNode> wanted) {
    ObjectNode chosen = Json.object();
    live.at("/" + key)
        .forEachEntry((name, value) -> {
          if (wanted.test(name, value)) {
            chosen.set(name, value);
          }
        });
    return put(attribute, chosen);
  }

  Attributes put(String attribute, JsonNode value) {
    if (isSet(value)) {
      written.set(attribute, value);
    }
    return this;
  }

  private static boolean isSet(JsonNode value) {
    if (value.isNumber() || value.isBoolean()) {
      return value.asDouble() != 0;
    }
    return value.isTextual() ? !value.asText().isEmpty() : !value.isEmpty();
  }
}
