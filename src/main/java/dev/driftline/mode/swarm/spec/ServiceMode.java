package dev.driftline.mode.swarm.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.base.Worded;
import java.util.Arrays;

/** How a service decides its number of tasks. */
public enum ServiceMode implements Worded {
  REPLICATED("Replicated"),
  GLOBAL("Global"),
  REPLICATED_JOB("ReplicatedJob"),
  GLOBAL_JOB("GlobalJob");

  private final String key;

  ServiceMode(String key) {
    this.key = key;
  }

  public static ServiceMode of(JsonNode spec) {
    return Arrays.stream(values())
        .filter(mode -> spec.path("Mode").has(mode.key))
        .findFirst()
        .orElse(REPLICATED);
  }

  public boolean isGlobal() {
    return this == GLOBAL || this == GLOBAL_JOB;
  }

  public boolean isJob() {
    return this == REPLICATED_JOB || this == GLOBAL_JOB;
  }

  /** Replicas, or a job's completions. It means nothing in a global service. */
  public static int replicas(JsonNode spec) {
    JsonNode mode = spec.path("Mode");
    return mode.at("/Replicated/Replicas")
        .asInt(mode.at("/ReplicatedJob/TotalCompletions").asInt(1));
  }

  ObjectNode json(int replicas) {
    ObjectNode mode = Json.object();
    ObjectNode counts = mode.putObject(key);
    if (this == REPLICATED) {
      counts.put("Replicas", replicas);
    } else if (this == REPLICATED_JOB) {
      counts.put("MaxConcurrent", replicas).put("TotalCompletions", replicas);
    }
    return mode;
  }
}
