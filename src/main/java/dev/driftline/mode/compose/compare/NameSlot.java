package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.drift.fields.Value;
import java.util.Map;

/** The container's name, which is not part of the request's body. */
record NameSlot() implements Slot {
  @Override
  public Map<String, Value> read(Side side) {
    boolean generated =
        side.isDesired() && !side.comparison().service().definition().has("container_name");
    return generated ? Map.of() : Map.of("", Value.of(side.at("/Name").asText()));
  }

  @Override
  public void copy(String key, Side from, ObjectNode request) {
    JsonNode replaced = request.replace("Name", from.at("/Name"));
    for (JsonNode endpoint : request.at(Endpoints.PLACE)) {
      if (endpoint.path("Aliases") instanceof ArrayNode aliases) {
        aliases.removeIf(alias -> alias.equals(replaced)).insert(0, from.at("/Name"));
      }
    }
  }
}
