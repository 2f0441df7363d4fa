package dev.driftline.actual.watch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Json;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Something that happened to a container, as its engine remembers it.
 *
 * @param at on the engine's clock
 * @param exitCode that of a {@code die}
 */
public record ContainerEvent(String container, String action, Instant at, int exitCode) {
  private static final Duration LIMIT = Duration.ofSeconds(4);
  private static final Duration REACH = Duration.ofDays(30);
  private static final int MOST_BYTES = 8 << 20;

  /**
   * Oldest first. Docker keeps only its last few hundred events, and none across its own restart,
   * so an engine that fails to answer is taken as one that remembers nothing.
   */
  public static List<ContainerEvent> recent(Engine engine, Instant engineTime) {
    ApiPath path =
        ApiPath.of("/events")
            .with("since", EngineEvents.stamp(engineTime.minus(REACH)))
            .with("until", EngineEvents.stamp(engineTime))
            .with(
                "filters",
                "{\"type\":[\"container\"],\"event\":[\"die\",\"oom\",\"update\",\"destroy\"]}");
    try {
      return engine.stream(
          ApiCall.get(path).within(LIMIT),
          body -> {
            List<ContainerEvent> events = new ArrayList<>();
            for (String line :
                new String(body.readNBytes(MOST_BYTES), StandardCharsets.UTF_8).lines().toList()) {
              events.add(of(Json.parse(line)));
            }
            return events;
          });
    } catch (EngineException e) {
      return List.of();
    }
  }

  private static ContainerEvent of(JsonNode event) {
    return new ContainerEvent(
        event.at("/Actor/ID").asText(),
        event.path("Action").asText(),
        Instant.ofEpochSecond(0, event.path("timeNano").asLong()),
        event.at("/Actor/Attributes/exitCode").asInt());
  }
}
