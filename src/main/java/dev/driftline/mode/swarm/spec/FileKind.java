package dev.driftline.mode.swarm.spec;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.SwarmFile;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.base.Json;
import dev.driftline.base.Worded;
import java.util.List;

/** The two kinds of content that a manager hands to tasks. They differ only in their words. */
public enum FileKind implements Worded {
  CONFIG,
  SECRET;

  /** As in the compose file and in the API's paths. */
  public String section() {
    return word() + "s";
  }

  public List<SwarmFile> in(SwarmState swarm) {
    return this == CONFIG ? swarm.configs() : swarm.secrets();
  }

  /** Where a service's spec lists its references. */
  public String pointer() {
    return SpecPaths.CONTAINER + "/" + label() + "s";
  }

  /** The key under which a reference names its object. */
  public String nameKey() {
    return label() + "Name";
  }

  public List<String> namesIn(JsonNode spec) {
    return spec.at(pointer())
        .valueStream()
        .map(reference -> Json.text(reference.path(nameKey())))
        .toList();
  }

  /** Where a relative target lies in the container. */
  public String folder() {
    return this == CONFIG ? "/" : "/run/secrets/";
  }
}
