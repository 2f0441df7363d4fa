package dev.driftline.mode.swarm.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.mode.compose.translate.Body;
import java.util.Set;

/** A network of a stack. {@code key} is the file's name for it. */
public record DesiredNetwork(String key, boolean external, ObjectNode request) {
  /** The networks that every engine has, which take no aliases. */
  public static final Set<String> PREDEFINED = Set.of("host", "bridge", "none");

  static DesiredNetwork of(String key, JsonNode definition, String namespace) {
    ObjectNode request =
        new Body(definition)
            .copy("Name", "name")
            .copy("Options", "driver_opts")
            .copy("Internal", "internal")
            .copy("Attachable", "attachable")
            .json()
            .put("Driver", definition.path("driver").asText("overlay"));
    request.set("Labels", DesiredSwarm.labels(definition.path("labels"), namespace));
    if (!definition.path("ipam").isEmpty()) {
      request.set(
          "IPAM",
          new Body(definition.path("ipam"))
              .copy("Driver", "driver")
              .each("Config", "config", pool -> new Body(pool).copy("Subnet", "subnet").json())
              .json());
    }
    return new DesiredNetwork(key, definition.path("external").asBoolean(), request);
  }

  public String name() {
    return Json.text(request.path("Name"));
  }
}
