package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;

/** A volume as the engine lists it. */
public record Volume(JsonNode json) implements Labelled {
  @Override
  public String name() {
    return Json.text(json.path("Name"));
  }

  @Override
  public JsonNode labelsNode() {
    return json.path("Labels");
  }
}
