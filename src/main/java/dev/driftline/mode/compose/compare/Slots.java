package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.drift.fields.Format;
import dev.driftline.drift.fields.JsonField;
import dev.driftline.drift.fields.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The common shapes of slot. A place is a JSON pointer into a create request. */
public final class Slots {
  private Slots() {}

  /** Null for what is not set. */
  interface Reading {
    @Nullable Value of(Side side);
  }

  static Slot config(String key, Format format) {
    JsonPointer place = JsonPointer.compile("/" + key);
    return single(side -> format.of(side.at(place)), place.toString());
  }

  static Slot host(String key, Format format) {
    return config("HostConfig/" + key, format);
  }

  /** One value that is read from all of {@code places}. */
  static Slot single(Reading reading, String... places) {
    return new Single(reading, List.of(places));
  }

  /** The entries of an object. */
  static Slot mapping(String place, Predicate<String> compared) {
    return new Keyed(JsonField.entries(place, compared));
  }

  /** The items of an array, each of which names itself. */
  static Slot items(String place, Function<JsonNode, String> key, Function<JsonNode, Value> value) {
    return new Keyed(JsonField.items(place, key, value));
  }

  /** An attribute that leaves nothing on the container to read. */
  static Slot traceless(String attribute, Function<JsonNode, String> describe, String why) {
    return single(side -> {
      JsonNode declared = side.comparison().service().definition().path(attribute);
      if (!declared.asBoolean(!declared.isEmpty())) {
        return null;
      }
      return side.isLive()
          ? Value.unreadable(why)
          : side.isDesired() ? Value.of(describe.apply(declared)) : null;
    });
  }

  private record Single(Reading reading, List<String> places) implements Slot {
    @Override
    public Map<String, Value> read(Side side) {
      Value value = reading.of(side);
      return value == null ? Map.of() : Map.of("", value);
    }

    /** A default is left for the engine to fill in again: it may be the old container's own ID. */
    @Override
    public void copy(String key, Side from, ObjectNode request) {
      boolean isDefault = read(from).equals(read(from.comparison().defaults()));
      places.forEach(
          at -> JsonField.putAt(request, at, isDefault ? MissingNode.getInstance() : from.at(at)));
    }
  }

  private record Keyed(JsonField field) implements Slot {
    @Override
    public Map<String, Value> read(Side side) {
      return field.read(side.json());
    }

    @Override
    public void copy(String key, Side from, ObjectNode request) {
      field.copy(key, from.json(), request);
    }
  }
}
