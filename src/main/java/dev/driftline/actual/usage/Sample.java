package dev.driftline.actual.usage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.EngineReads;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * One container at one moment, by its host's clock.
 *
 * @param status the engine's word, such as {@code running}
 * @param cpuNanos the processor time that it has used since it started
 * @param memory in bytes, without the file cache that the kernel can drop, as {@code docker stats}
 *     counts
 */
public record Sample(
    String status, Instant started, int restarts, Instant at, long cpuNanos, long memory) {
  /** Empty for a container that has been removed. */
  public static Optional<Sample> read(EngineReads engine, String id) {
    try {
      Container container =
          new Container(engine.json(ApiCall.get(ApiPath.of("/containers/{}/json", id))));
      // Without one-shot, the engine waits for a second measurement.
      ApiPath stats =
          ApiPath.of("/containers/{}/stats", id).with("stream", "0").with("one-shot", "1");
      return Optional.of(
          of(
              container,
              container.status().matches("running|paused")
                  ? engine.json(ApiCall.get(stats))
                  : Json.object()));
    } catch (EngineException e) {
      if (e.saysAbsent() || e.status() == 409) {
        return Optional.empty();
      }
      throw e;
    }
  }

  static Sample of(Container container, JsonNode stats) {
    JsonNode memory = stats.path("memory_stats");
    // The first is cgroup v1's name.
    long cache =
        memory.at("/stats/total_inactive_file").asLong(memory.at("/stats/inactive_file").asLong());
    long used = memory.path("usage").asLong();
    return new Sample(
        container.status(),
        container.started(),
        container.restartCount(),
        Timestamps.read(stats.path("read")),
        stats.at("/cpu_stats/cpu_usage/total_usage").asLong(),
        cache < used ? used - cache : used);
  }

  /** False unless it runs. */
  public boolean isMeasured() {
    return at.isAfter(Instant.EPOCH);
  }

  /** Empty also where the host does not count memory, as without that cgroup. */
  public OptionalLong memoryInUse() {
    return isMeasured() && memory > 0 ? OptionalLong.of(memory) : OptionalLong.empty();
  }

  public Optional<Duration> uptime() {
    return isMeasured() ? Optional.of(Duration.between(started, at)) : Optional.empty();
  }

  /** The cores that it kept busy. Empty if it has been restarted since, which resets its count. */
  public OptionalDouble cpuSince(Sample earlier) {
    return earlier.isMeasured()
            && at.isAfter(earlier.at)
            && started.equals(earlier.started)
            && cpuNanos >= earlier.cpuNanos
        ? OptionalDouble.of(
            (double) (cpuNanos - earlier.cpuNanos) / Duration.between(earlier.at, at).toNanos())
        : OptionalDouble.empty();
  }
}
