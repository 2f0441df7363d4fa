package dev.driftline.mode.swarm.apply;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.StopTimeout;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.SwarmTask;
import dev.driftline.base.Json;
import java.time.Duration;

/** How long a rollout is waited for, by the service's own policy. */
final class RolloutLimits {
  private static final Duration DEFAULT_MONITOR = Duration.ofSeconds(5);
  private static final Duration DEFAULT_GRACE = Duration.ofSeconds(10);

  /** Long enough for a large pull, a slow health check or a migration. */
  private static final Duration STANDSTILL = Duration.ofMinutes(15);

  private static final Duration UNPLACED = Duration.ofSeconds(5);

  private RolloutLimits() {}

  /** For which new tasks must stay up. */
  static Duration monitor(SwarmService service) {
    return nanos(service.spec().at("/UpdateConfig/Monitor"), DEFAULT_MONITOR);
  }

  static Duration grace(SwarmService service) {
    return nanos(service.template().at("/ContainerSpec/StopGracePeriod"), DEFAULT_GRACE);
  }

  /** Where the service sets none, the default of the task's own engine applies. */
  static Duration grace(SwarmService service, SwarmTask task, SwarmState swarm) {
    return nanos(
        service.template().at("/ContainerSpec/StopGracePeriod"),
        swarm.nodes().stream()
            .filter(node -> node.id().equals(task.nodeId()) && node.ready())
            .map(node ->
                StopTimeout.byDefault(Json.text(node.description().at("/Engine/EngineVersion"))))
            .findFirst()
            .orElse(DEFAULT_GRACE));
  }

  /** For a node, which a task that is stopping may yet free. */
  static Duration unplaced(SwarmService service) {
    return grace(service).plus(UNPLACED);
  }

  /** For any task to change its state. */
  static Duration standstill(SwarmService service) {
    return STANDSTILL
        .plus(monitor(service))
        .plus(grace(service))
        .plus(nanos(service.spec().at("/UpdateConfig/Delay"), Duration.ZERO));
  }

  private static Duration nanos(JsonNode value, Duration fallback) {
    return value.isNumber() ? Duration.ofNanos(value.asLong()) : fallback;
  }
}
