package dev.driftline.mode.swarm.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One compared part of a service's spec. Both sides are read by the same rule. */
sealed interface SpecField {
  /** Compose's name for it. */
  String name();

  /** Where it lies in a spec. */
  String pointer();

  /** Its values by key, which is empty for a field that has just one. What is unset is absent. */
  Map<String, String> read(JsonNode spec);

  /** Makes {@code target} agree with {@code desired} on one key, and leaves the rest as it is. */
  void copy(String key, JsonNode desired, ObjectNode target);

  /** What Swarm does where the field is unset. */
  default @Nullable String fallback() {
    return null;
  }

  /** A single value, for which {@code format} gives an empty text when it is unset. */
  record Whole(
      String name, String pointer, Function<JsonNode, String> format, @Nullable String fallback)
      implements SpecField {
    @Override
    public Map<String, String> read(JsonNode spec) {
      String text = format.apply(spec.at(pointer));
      return text.isEmpty() ? Map.of() : Map.of("", text);
    }

    @Override
    public void copy(String key, JsonNode desired, ObjectNode target) {
      int slash = pointer.lastIndexOf('/');
      ObjectNode parent = slash == 0 ? target : target.withObject(pointer.substring(0, slash));
      put(parent, pointer.substring(slash + 1), desired.at(pointer));
    }
  }

  /** A mapping. The labels that a deployment adds are left out. */
  record Entries(String name, String pointer) implements SpecField {
    @Override
    public Map<String, String> read(JsonNode spec) {
      return SpecText.own(spec.at(pointer));
    }

    @Override
    public void copy(String key, JsonNode desired, ObjectNode target) {
      put(target.withObject(pointer), key, desired.at(pointer).path(key));
    }
  }

  /** A list whose items each have a key, and whose order has no effect. */
  record Items(
      String name,
      String pointer,
      Function<JsonNode, String> keyOf,
      Function<JsonNode, String> format)
      implements SpecField {
    @Override
    public Map<String, String> read(JsonNode spec) {
      Map<String, String> values = new TreeMap<>();
      spec.at(pointer).forEach(item -> values.put(keyOf.apply(item), format.apply(item)));
      return values;
    }

    @Override
    public void copy(String key, JsonNode desired, ObjectNode target) {
      ArrayNode items = target.withArray(pointer);
      items.removeIf(item -> keyOf.apply(item).equals(key));
      find(key, desired).ifPresent(item -> items.add(item.<JsonNode>deepCopy()));
    }

    Optional<JsonNode> find(String key, JsonNode spec) {
      return spec.at(pointer)
          .valueStream()
          .filter(item -> keyOf.apply(item).equals(key))
          .findFirst();
    }
  }

  private static void put(ObjectNode parent, String key, JsonNode value) {
    if (value.isMissingNode()) {
      parent.remove(key);
    } else {
      parent.set(key, value.deepCopy());
    }
  }
}
