package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;

/** A swarm config or secret. Only a config's content can be read back. */
public record SwarmFile(JsonNode json) implements SwarmObject {
  @Override
  public String toString() {
    return name(); // the content may hold secrets
  }
}
