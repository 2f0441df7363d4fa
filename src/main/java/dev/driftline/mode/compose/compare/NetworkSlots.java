package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Format;
import dev.driftline.drift.fields.JsonField;
import dev.driftline.drift.fields.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields under {@code networks}, and {@code network_mode}. */
final class NetworkSlots {
  static final Slot MODE = new Mode();
  static final Slot MEMBERSHIP = new Membership();

  private NetworkSlots() {}

  /** Null for what is not set. */
  interface Reading {
    @Nullable Value of(Side side, String network, JsonNode endpoint);
  }

  /** A setting of each endpoint that both sides have. */
  static Slot setting(String place, Reading reading) {
    return new Setting(place, reading);
  }

  static Slot setting(String place, Format format) {
    JsonPointer pointer = JsonPointer.compile(place);
    return new Setting(place, (side, network, endpoint) -> format.of(endpoint.at(pointer)));
  }

  private record Mode() implements Slot {
    @Override
    public Map<String, Value> read(Side side) {
      return Slots.single(Endpoints::mode).read(side);
    }

    @Override
    public void copy(String key, Side from, ObjectNode request) {
      JsonField.putAt(request, "/HostConfig/NetworkMode", from.host("NetworkMode"));
      ObjectNode endpoints = request.withObject(Endpoints.PLACE).removeAll();
      if (Endpoints.mode(from) == null) {
        from.at(Endpoints.PLACE)
            .forEachEntry((name, each) -> endpoints.set(name, Endpoints.settings(each)));
      }
    }
  }

  private record Membership() implements Slot {
    @Override
    public Map<String, Value> read(Side side) {
      Map<String, Value> values = new HashMap<>();
      side.endpoints()
          .forEach((name, endpoint) ->
              values.put(
                  Endpoints.key(side.comparison(), name),
                  Value.of(
                      isStale(side.comparison(), name, endpoint)
                          ? name + " (since removed)"
                          : name)));
      return values;
    }

    /** A stopped container remembers the ID of a network that was removed under it. */
    private static boolean isStale(Comparison comparison, String name, JsonNode endpoint) {
      String id = Json.text(endpoint.path("NetworkID"));
      Inventory host = comparison.inventory();
      // A swarm's network is on a node only while something uses it.
      boolean knowable =
          host.network(name).isPresent()
              || comparison.stack().networks().stream()
                  .anyMatch(n -> n.name().equals(name) && !n.external());
      return !id.isEmpty()
          && !comparison.container().running()
          && knowable
          && host.network(id).isEmpty();
    }

    @Override
    public void copy(String key, Side from, ObjectNode request) {
      Comparison comparison = from.comparison();
      ObjectNode endpoints = request.withObject(Endpoints.PLACE);
      requested(comparison, key, request).forEach(endpoints::remove);
      from.endpoints()
          .forEach((name, endpoint) -> {
            if (Endpoints.key(comparison, name).equals(key)) {
              endpoints.set(name, Endpoints.settings(endpoint));
            }
          });
      if (Endpoints.mode(comparison.desired()) == null) {
        String first = endpoints.isEmpty() ? "none" : endpoints.fieldNames().next();
        request.withObjectProperty("HostConfig").put("NetworkMode", first);
      }
    }
  }

  private record Setting(String place, Reading reading) implements Slot {
    @Override
    public Map<String, Value> read(Side side) {
      Comparison comparison = side.comparison();
      Map<String, Value> values = new HashMap<>();
      for (Map.Entry<String, JsonNode> endpoint : side.endpoints().entrySet()) {
        String name = endpoint.getKey();
        Value value = comparison.shares(name) ? reading.of(side, name, endpoint.getValue()) : null;
        if (value != null) {
          values.put(Endpoints.key(comparison, name), value);
        }
      }
      return values;
    }

    @Override
    public void copy(String key, Side from, ObjectNode request) {
      for (String network : requested(from.comparison(), key, request)) {
        JsonNode endpoint = from.endpoints().get(Endpoints.name(from.comparison(), network));
        if (endpoint != null) {
          ObjectNode target = request.withObject(Endpoints.PLACE).withObjectProperty(network);
          JsonField.putAt(target, place, endpoint.at(place));
        }
      }
    }
  }

  private static List<String> requested(Comparison comparison, String key, ObjectNode request) {
    return request
        .at(Endpoints.PLACE)
        .propertyStream()
        .map(Map.Entry::getKey)
        .filter(
            network -> Endpoints.key(comparison, Endpoints.name(comparison, network)).equals(key))
        .toList();
  }
}
