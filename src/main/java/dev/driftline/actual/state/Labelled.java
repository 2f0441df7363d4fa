package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.util.Map;

/** An engine object with a name and labels. */
public interface Labelled {
  String name();

  JsonNode labelsNode();

  default Map<String, String> labels() {
    return Json.stringMap(labelsNode());
  }

  /** Empty when the label is absent. */
  default String label(String key) {
    return Json.text(labelsNode().path(key));
  }

  default boolean hasLabel(String key) {
    return labelsNode().has(key);
  }
}
