package dev.driftline.feature.usage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Container;

/**
 * How much a container may take. Zero is no limit.
 *
 * @param cpu in cores
 * @param memory in bytes
 */
public record Limits(double cpu, long memory) {
  /** The kernel's period where none is set, in microseconds. */
  private static final long USUAL_PERIOD = 100_000;

  static Limits of(Container container) {
    JsonNode set = container.hostConfig();
    return new Limits(
        cores(set.path("NanoCpus").asLong() / 1e9, set.path("CpuQuota"), set.path("CpuPeriod")),
        set.path("Memory").asLong());
  }

  static Limits declaredBy(JsonNode service) {
    JsonNode deploy = service.at("/deploy/resources/limits");
    return new Limits(
        cores(
            deploy.path("cpus").asDouble(service.path("cpus").asDouble()),
            service.path("cpu_quota"),
            service.path("cpu_period")),
        Math.max(0, deploy.path("memory").asLong(service.path("mem_limit").asLong())));
  }

  /**
   * To the thousandth, as the files' figure has passed through a float on its way to the engine.
   */
  private static double cores(double cpus, JsonNode quota, JsonNode period) {
    double share =
        Math.max(0, quota.asDouble()) / (period.asLong() > 0 ? period.asDouble() : USUAL_PERIOD);
    return Math.round((cpus > 0 ? cpus : share) * 1000) / 1000.0;
  }
}
