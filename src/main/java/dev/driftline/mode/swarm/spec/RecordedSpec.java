package dev.driftline.mode.swarm.spec;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.JsonField;
import java.util.List;

/**
 * A live spec as a service of a model, since a compose file cannot say all that a spec can. The
 * parts that may hold a secret go under their compose keys, where secrets are cut out and resolved
 * again. The rest stays as it is.
 */
public final class RecordedSpec {
  /** The loader refuses this key, so no file can set it. */
  static final String KEY = "recorded_spec";

  private static final String ENVIRONMENT = SpecPaths.CONTAINER + "/Env";

  /** Each part's place in a spec, and in a compose service. */
  private static final List<List<String>> PARTS =
      List.of(
          List.of(ENVIRONMENT, "/environment"),
          List.of(SpecPaths.CONTAINER + "/Command", "/entrypoint"),
          List.of(SpecPaths.CONTAINER + "/Args", "/command"),
          List.of(SpecPaths.CONTAINER + "/Hostname", "/hostname"),
          List.of(SpecPaths.CONTAINER + "/User", "/user"),
          List.of(SpecPaths.CONTAINER + "/Labels", "/labels"),
          List.of(SpecPaths.CONTAINER + "/Healthcheck/Test", "/healthcheck/test"),
          List.of(SpecPaths.TASK + "/LogDriver/Options", "/logging/options"),
          List.of("/Labels", "/deploy/labels"));

  private RecordedSpec() {}

  /** {@code named} refers to other objects by name. */
  public static ObjectNode service(ObjectNode named) {
    ObjectNode spec = named.deepCopy();
    ObjectNode service = Json.object().put("image", ServiceImage.of(spec));
    spec.withObject(SpecPaths.CONTAINER).remove("Image");
    spec.withObject(SpecPaths.TASK).remove("ForceUpdate");
    for (FileKind kind : FileKind.values()) {
      spec.at(kind.pointer())
          .forEach(reference -> ((ObjectNode) reference).remove(kind.label() + "ID"));
    }
    spec.withObject("/Labels")
        .properties()
        .removeIf(label ->
            label.getKey().startsWith(DriftlineLabels.PREFIX)
                || label.getKey().equals(ServiceImage.LABEL));
    for (List<String> part : PARTS) {
      JsonPointer place = JsonPointer.compile(part.getFirst());
      JsonNode value = spec.at(place);
      if (spec.at(place.head()) instanceof ObjectNode holder
          && holder.remove(place.last().getMatchingProperty()) != null
          && !value.isNull()) {
        JsonField.putAt(
            service,
            part.getLast(),
            part.getFirst().equals(ENVIRONMENT) ? variables(value) : value);
      }
    }
    return service.set(KEY, spec);
  }

  /** The spec again. {@code translated} is what the service's compose keys give. */
  static ObjectNode join(JsonNode recorded, ObjectNode translated) {
    ObjectNode spec = recorded.deepCopy();
    for (List<String> part : PARTS) {
      JsonNode value = translated.at(part.getFirst());
      if (!value.isMissingNode()) {
        JsonField.putAt(spec, part.getFirst(), value);
      }
    }
    return spec;
  }

  private static ObjectNode variables(JsonNode entries) {
    ObjectNode variables = Json.object();
    for (String entry : Json.strings(entries)) {
      String[] parts = entry.split("=", 2);
      variables.put(parts[0], parts.length > 1 ? parts[1] : null);
    }
    return variables;
  }
}
