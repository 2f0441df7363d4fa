package dev.driftline.drift.fields;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Where a field lies in the engine's JSON, for containers, networks and swarm services alike. */
public sealed interface JsonField {
  JsonPointer place();

  /** The values by key. A field that has no keys uses the empty one. What is unset is absent. */
  Map<String, Value> read(JsonNode document);

  /** Makes {@code target} agree with {@code from} on one key, and leaves the rest as it is. */
  void copy(String key, JsonNode from, ObjectNode target);

  static JsonField whole(String pointer, Format format) {
    return new Whole(JsonPointer.compile(pointer), format);
  }

  static JsonField entries(String pointer, Predicate<String> compared) {
    return new Entries(JsonPointer.compile(pointer), compared);
  }

  static Items items(
      String pointer, Function<JsonNode, String> key, Function<JsonNode, Value> value) {
    return new Items(JsonPointer.compile(pointer), key, value);
  }

  /** Sets a property, or removes it when the value is absent. */
  static void put(ObjectNode parent, String key, JsonNode value) {
    if (value.isMissingNode() || value.isNull()) {
      parent.remove(key);
    } else {
      parent.set(key, value.deepCopy());
    }
  }

  static void putAt(ObjectNode document, String pointer, JsonNode value) {
    JsonPointer place = JsonPointer.compile(pointer);
    put(document.withObject(place.head()), place.last().getMatchingProperty(), value);
  }

  /** A single value. */
  record Whole(JsonPointer place, Format format) implements JsonField {
    @Override
    public Map<String, Value> read(JsonNode document) {
      Value value = format.of(document.at(place));
      return value == null ? Map.of() : Map.of("", value);
    }

    @Override
    public void copy(String key, JsonNode from, ObjectNode target) {
      putAt(target, place.toString(), from.at(place));
    }
  }

  /** The entries of an object. */
  record Entries(JsonPointer place, Predicate<String> compared) implements JsonField {
    @Override
    public Map<String, Value> read(JsonNode document) {
      Map<String, Value> values = new HashMap<>();
      for (Map.Entry<String, JsonNode> entry : document.at(place).properties()) {
        if (compared.test(entry.getKey())) {
          values.put(entry.getKey(), Value.of(Json.text(entry.getValue())));
        }
      }
      return values;
    }

    @Override
    public void copy(String key, JsonNode from, ObjectNode target) {
      put(target.withObject(place), key, from.at(place).path(key));
    }
  }

  /** The items of an array, each of which names itself. */
  record Items(
      JsonPointer place, Function<JsonNode, String> keyOf, Function<JsonNode, Value> valueOf)
      implements JsonField {
    @Override
    public Map<String, Value> read(JsonNode document) {
      Map<String, Value> values = new HashMap<>();
      document.at(place).forEach(item -> values.put(keyOf.apply(item), valueOf.apply(item)));
      return values;
    }

    @Override
    public void copy(String key, JsonNode from, ObjectNode target) {
      ArrayNode items = target.withArray(place).removeIf(item -> keyOf.apply(item).equals(key));
      find(key, from).forEach(item -> items.add(item.<JsonNode>deepCopy()));
    }

    public Stream<JsonNode> find(String key, JsonNode document) {
      return document.at(place).valueStream().filter(item -> keyOf.apply(item).equals(key));
    }
  }
}
