package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.References;
import dev.driftline.mode.compose.translate.Siblings;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A compose file that holds one service as Compose's {@code up} sees it when it takes its hash. */
final class HashedProject {
  private static final List<String> NOT_HASHED =
      List.of("build", "depends_on", "profiles", "pull_policy", "scale");

  private HashedProject() {}

  static ObjectNode of(Project project, DesiredService service, Siblings siblings) {
    ObjectNode definition =
        (ObjectNode) escaped(References.resolve(service.definition(), siblings));
    definition.remove(NOT_HASHED);
    if (!definition.has("image")) {
      definition.put("build", ".");
    }
    if (definition.path("deploy") instanceof ObjectNode deploy) {
      deploy.remove("replicas");
    }
    respellForInput(definition);

    // What the service refers to must exist, but is no part of its hash.
    ObjectNode file = Json.object().put("name", project.name());
    ObjectNode services = file.putObject("services");
    Stream.of("links", "volumes_from")
        .flatMap(attribute -> Json.strings(definition.path(attribute)).stream())
        .forEach(other -> services.putObject(other.split(":", -1)[0]).put("image", "scratch"));
    services.set(service.name(), definition);
    for (String section : List.of("networks", "volumes", "configs", "secrets")) {
      ObjectNode stubs = file.putObject(section);
      project
          .model()
          .path(section)
          .forEachEntry((key, _) -> stubs.putObject(key).put("external", true));
    }
    return file;
  }

  /** Compose prints these in a form that it does not read. */
  private static void respellForInput(ObjectNode definition) {
    for (JsonNode limit : definition.path("ulimits")) {
      if (limit instanceof ObjectNode pair) {
        pair.put("soft", pair.path("soft").asLong()).put("hard", pair.path("hard").asLong());
      }
    }
    for (JsonNode devices : definition.path("blkio_config")) {
      for (JsonNode device : devices) {
        ObjectNode printed = device.deepCopy();
        ObjectNode input = ((ObjectNode) device).removeAll();
        printed.forEachEntry((key, value) -> input.set(key.toLowerCase(Locale.ROOT), value));
      }
    }
  }

  /** A copy that interpolation turns back into the original. */
  private static JsonNode escaped(JsonNode node) {
    if (node.isObject()) {
      ObjectNode copy = Json.object();
      node.forEachEntry((key, value) -> copy.set(key, escaped(value)));
      return copy;
    }
    if (node.isArray()) {
      return Json.array().addAll(node.valueStream().map(HashedProject::escaped).toList());
    }
    return node.isTextual()
        ? JsonNodeFactory.instance.textNode(node.asText().replace("$", "$$"))
        : node;
  }
}
