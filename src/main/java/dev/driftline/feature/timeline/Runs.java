package dev.driftline.feature.timeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How often a container restarts. The engine tells only a count, which for an old container says
 * little of how long it runs between two crashes now.
 *
 * @param started by the host's clock
 * @param lastRun the length of the run before this one; zero if nobody saw it
 */
record Runs(int restarts, Instant started, Duration lastRun) {
  /** A single read is enough to tell a loop that is quicker than this. */
  private static final Duration SLOW = Duration.ofSeconds(30);

  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  static Runs of(Container container) {
    return new Runs(container.restartCount(), container.started(), Duration.ZERO);
  }

  /** With the last run, as far as the same container's earlier state reveals it. */
  Runs after(@Nullable Runs earlier) {
    if (earlier == null || restarts == 0 || restarts < earlier.restarts) {
      return this; // a start by hand sets the count back
    }
    Duration since = Duration.between(earlier.started, started);
    if (!since.isPositive()) {
      return new Runs(restarts, started, earlier.lastRun);
    }
    int crashes = Math.max(1, restarts - earlier.restarts);
    Duration each = since.dividedBy(crashes);
    // Several crashes after a long calm are a burst, whose runs were short.
    boolean burst = crashes > 1 && each.compareTo(LONGEST_WAIT) > 0;
    return new Runs(restarts, started, burst ? Duration.ZERO : each);
  }

  /** Whether a slow loop's next crash could still be to come. */
  boolean mayCrashAgain(Instant hostTime) {
    Duration up = Duration.between(started, hostTime).abs();
    return restarts > 1
        && lastRun.compareTo(SLOW) > 0
        && up.compareTo(lastRun.multipliedBy(2)) < 0
        && up.compareTo(LONGEST_WAIT) < 0;
  }

  JsonNode json() {
    return Json.object()
        .put("restarts", restarts)
        .put("started", started.toString())
        .put("last_run", lastRun.toString());
  }

  static Runs read(JsonNode json) {
    return new Runs(
        json.path("restarts").asInt(),
        Instant.parse(json.path("started").asText()),
        Duration.parse(json.path("last_run").asText()));
  }
}
