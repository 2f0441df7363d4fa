package dev.driftline.mode.swarm.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmTask;
import dev.driftline.base.Json;
import dev.driftline.mode.swarm.spec.DesiredNetwork;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Puts names where a live spec has IDs, so that it reads like a desired one. */
public final class NamedSpecs {
  private final Map<String, String> names = new HashMap<>();

  public NamedSpecs(Inventory inventory) {
    inventory.networks().forEach(network -> names.put(network.id(), network.name()));
    inventory.swarm().configs().forEach(config -> names.put(config.id(), config.name()));
    // The swarm has IDs of its own for host and bridge, which only tasks give away.
    for (SwarmTask task : inventory.swarm().tasks()) {
      task.json()
          .path("NetworksAttachments")
          .forEach(each ->
              names.put(each.at("/Network/ID").asText(), each.at("/Network/Spec/Name").asText()));
    }
  }

  /** A network that nothing names can only be a predefined one: that of {@code desired}, if any. */
  public ObjectNode of(SwarmService service, JsonNode desired) {
    ObjectNode spec = service.spec().deepCopy();
    Optional<String> predefined =
        desired
            .at(SpecPaths.NETWORKS)
            .valueStream()
            .map(each -> each.path("Target").asText())
            .filter(DesiredNetwork.PREDEFINED::contains)
            .findFirst();
    for (JsonNode attachment : spec.at(SpecPaths.NETWORKS)) {
      String id = attachment.path("Target").asText();
      ((ObjectNode) attachment).put("Target", names.getOrDefault(id, predefined.orElse(id)));
    }
    if (spec.at(SpecPaths.CREDENTIALS) instanceof ObjectNode credentials) {
      String id = Json.text(credentials.path("Config"));
      credentials.put("Config", names.getOrDefault(id, id));
    }
    return spec;
  }
}
