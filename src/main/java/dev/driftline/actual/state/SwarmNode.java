package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;

/** A swarm node as a manager lists it. Any part of its description may be absent. */
public record SwarmNode(JsonNode json) implements SwarmObject {
  /** Its hostname, or its ID while it has reported none. */
  @Override
  public String name() {
    String hostname = Json.text(description().path("Hostname"));
    return hostname.isEmpty() ? id() : hostname;
  }

  public JsonNode description() {
    return json.path("Description");
  }

  /** manager or worker. */
  public String role() {
    return Json.text(spec().path("Role"));
  }

  /** active, pause or drain. */
  public String availability() {
    return Json.text(spec().path("Availability"));
  }

  /** ready, down, disconnected or unknown. */
  public String state() {
    return Json.text(json.path("Status").path("State"));
  }

  public boolean ready() {
    return state().equals("ready");
  }

  public String address() {
    return Json.text(json.path("Status").path("Addr"));
  }
}
