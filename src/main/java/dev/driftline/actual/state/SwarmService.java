package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;

/** A swarm service as a manager lists it, without the defaults that only an inspect fills in. */
public record SwarmService(JsonNode json) implements SwarmObject {
  /** Empty for a service that no stack deployed. */
  public String stack() {
    return label(SwarmState.NAMESPACE);
  }

  /** As its file names it: {@code web} for {@code shop_web}. */
  public String shortName() {
    String prefix = stack() + "_";
    return !stack().isEmpty() && name().startsWith(prefix)
        ? name().substring(prefix.length())
        : name();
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
