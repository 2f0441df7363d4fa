package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;

/** What a swarm's nodes, services, configs and secrets have in common. */
public interface SwarmObject extends Labelled {
  JsonNode json();

  default String id() {
    return Json.text(json().path("ID"));
  }

  /** A manager refuses an update that names any other. */
  default long version() {
    return json().path("Version").path("Index").asLong();
  }

  default JsonNode spec() {
    return json().path("Spec");
  }

  @Override
  default String name() {
    return Json.text(spec().path("Name"));
  }

  @Override
  default JsonNode labelsNode() {
    return spec().path("Labels");
  }
}
