package dev.driftline.live;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.model.Json;

/** A swarm service as a manager lists it, without the defaults that only an inspect fills in. */
public record SwarmService(JsonNode json) implements Labelled {
  public String id() {
    return Json.text(json.path("ID"));
  }

  /** With the stack's prefix: {@code shop_web}. */
  @Override
  public String name() {
    return Json.text(spec().path("Name"));
  }

  @Override
  public JsonNode labelsNode() {
    return spec().path("Labels");
  }

  /** Empty for a service that no stack deployed. */
  public String stack() {
    return label(SwarmState.NAMESPACE);
  }

  /** As its file names it: {@code web}. */
  public String shortName() {
    String prefix = stack() + "_";
    return !stack().isEmpty() && name().startsWith(prefix)
        ? name().substring(prefix.length())
        : name();
  }

  public long version() {
    return json.path("Version").path("Index").asLong();
  }

  public JsonNode spec() {
    return json.path("Spec");
  }

  public JsonNode template() {
    return spec().path("TaskTemplate");
  }

  public String image() {
    return Json.text(template().path("ContainerSpec").path("Image"));
  }

  public JsonNode updateStatus() {
    return json.path("UpdateStatus");
  }

  /** Such as updating, paused or rollback_completed; empty when the last update moved no task. */
  public String updateState() {
    return Json.text(updateStatus().path("State"));
  }

  @Override
  public String toString() {
    return name(); // the JSON holds secrets
  }
}
