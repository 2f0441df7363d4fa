package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;

/** A network as the engine lists it. */
public record Network(JsonNode json) implements Labelled {
  public String id() {
    return Json.text(json.path("Id"));
  }

  @Override
  public String name() {
    return Json.text(json.path("Name"));
  }

  @Override
  public JsonNode labelsNode() {
    return json.path("Labels");
  }
}
