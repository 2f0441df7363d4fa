package dev.driftline.actual.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The types that an answer must have. A JSON tree gives a default for a value of the wrong type,
 * and that default would pass for the host's state.
 */
final class Shape {
  private static final String ANY_KEY = "*";

  private final JsonNodeType type;
  private final Map<String, Shape> parts = new HashMap<>();
  private final List<String> required = new ArrayList<>();

  private Shape(JsonNode example) {
    type = example.getNodeType();
    if (example.isArray()) {
      parts.put(ANY_KEY, new Shape(example.path(0)));
    }
    for (Map.Entry<String, JsonNode> entry : example.properties()) {
      Shape part = new Shape(entry.getValue());
      for (String key : entry.getKey().split(" ", -1)) {
        String name = key.replace("!", "");
        parts.put(name, part);
        if (key.endsWith("!")) {
          required.add(name);
        }
      }
    }
  }

  /**
   * From an example in JSON with single quotes. A key may list several names, or be {@code *} for
   * any. A name that ends in {@code !} must have a value. The others may be absent or null, and
   * names that the example lacks may be anything.
   */
  static Shape like(String example) {
    try {
      return new Shape(Json.parse(example.replace('\'', '"')));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the answer, or throws. {@code what} completes "unexpected JSON for". */
  JsonNode check(JsonNode answer, String what) {
    String place = misfit(answer);
    if (place != null) {
      throw new EngineException(
          "The engine sent unexpected JSON for "
              + what
              + (place.isEmpty() ? "." : ", at " + place.substring(1) + "."));
    }
    return answer;
  }

  /** The way to the first wrong value. It has only the example's words, and so no secret. */
  private @Nullable String misfit(JsonNode value) {
    if (value.getNodeType() != type) {
      return "";
    }
    Shape any = parts.get(ANY_KEY);
    if (any != null) {
      for (JsonNode item : value) {
        String place = item.isNull() && value.isObject() ? null : any.misfit(item);
        if (place != null) {
          return place;
        }
      }
      return null;
    }
    for (String name : required) {
      if (!value.hasNonNull(name)) {
        return "." + name;
      }
    }
    for (Map.Entry<String, JsonNode> entry : value.properties()) {
      Shape part = parts.get(entry.getKey());
      String place =
          part == null || entry.getValue().isNull() ? null : part.misfit(entry.getValue());
      if (place != null) {
        return "." + entry.getKey() + place;
      }
    }
    return null;
  }
}
