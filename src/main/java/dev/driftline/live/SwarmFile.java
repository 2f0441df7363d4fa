package dev.driftline.live;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.model.Json;

/** A swarm config or secret. Only a config's content can be read back. */
public record SwarmFile(JsonNode json) implements Labelled {
  public String id() {
    return Json.text(json.path("ID"));
  }

  @Override
  public String name() {
    return Json.text(spec().path("Name"));
  }

  @Override
  public JsonNode labelsNode() {
    return spec().path("Labels");
  }

  public long version() {
    return json.path("Version").path("Index").asLong();
  }

  public JsonNode spec() {
    return json.path("Spec");
  }

  @Override
  public String toString() {
    return name(); // the content may hold secrets
  }
}
