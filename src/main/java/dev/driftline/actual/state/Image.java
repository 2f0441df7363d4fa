package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.util.List;

/** An image's inspect output. */
public record Image(JsonNode json) {
  public String id() {
    return Json.text(json.path("Id"));
  }

  /** The defaults that it gives its containers. */
  public JsonNode config() {
    return json.path("Config");
  }

  /** Empty when the label is absent. */
  public String label(String key) {
    return Json.text(config().path("Labels").path(key));
  }

  public List<String> repoDigests() {
    return Json.strings(json.path("RepoDigests"));
  }
}
