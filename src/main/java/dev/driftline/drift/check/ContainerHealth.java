package dev.driftline.drift.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.Json;
import dev.driftline.drift.report.Health;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether one container works, from its state, restart count and health log.
 *
 * @param status a few words for the tree
 * @param problem a sentence for a finding, when it is degraded
 */
public record ContainerHealth(Health health, String status, @Nullable String problem) {
  /** What a process returns when it is told to stop: success, SIGINT, SIGKILL or SIGTERM. */
  private static final Set<Integer> STOP_CODES = Set.of(0, 130, 137, 143);

  private static final Duration JUST_RESTARTED = Duration.ofMinutes(1);
  private static final Duration SLOWEST_LOOP = Duration.ofMinutes(10);
  private static final int LONGEST_OUTPUT = 300;

  public static ContainerHealth of(Container container, Lifetime lifetime, Inventory host) {
    return switch (container.status()) {
      case "running" -> running(container, lifetime, host);
      case "restarting" ->
          degraded(
              "restarting",
              container.name()
                  + " is in a crash loop: "
                  + restarts(container)
                  + ", and it last "
                  + ending(container)
                  + ".");
      case "exited" -> exited(container, lifetime);
      case "dead" ->
          degraded("dead", container.name() + " is dead: the engine could not remove it.");
      case "created" -> neverStarted(container);
      default -> new ContainerHealth(Health.STOPPED, container.status(), null);
    };
  }

  /** As in {@code exited with 1}. */
  public static String ending(Container container) {
    return container.state().path("OOMKilled").asBoolean()
        ? "ran out of memory"
        : "exited with " + container.exitCode();
  }

  /** What the health check last printed, ready to follow a sentence's last word. */
  public static String lastCheck(Container container) {
    JsonNode log = container.state().path("Health").path("Log");
    JsonNode last = log.path(log.size() - 1);
    String output = Json.text(last.path("Output")).strip();
    // Cut at white space, so that no part of a secret escapes masking.
    int cut = output.indexOf(' ', LONGEST_OUTPUT);
    String said = cut < 0 ? output : output.substring(0, cut) + " …";
    return "its health check exited with "
        + last.path("ExitCode").asInt()
        + (said.isEmpty() ? "" : ": " + said);
  }

  private static ContainerHealth running(Container container, Lifetime lifetime, Inventory host) {
    if (container.healthStatus().equals("unhealthy")) {
      return degraded("unhealthy", container.name() + " is unhealthy: " + lastCheck(container));
    }
    if (container.restartCount() >= 2 && looping(container, now(host))) {
      long up = Math.max(0, Duration.between(container.started(), now(host)).toSeconds());
      return degraded(
          "restarting",
          container.name()
              + " is in a crash loop: "
              + restarts(container)
              + ", the last time "
              + up
              + " s ago.");
    }
    if (container.healthStatus().equals("starting")) {
      return new ContainerHealth(Health.PROGRESSING, "starting", null);
    }
    return new ContainerHealth(
        lifetime == Lifetime.JOB ? Health.PROGRESSING : Health.HEALTHY, "running", null);
  }

  private static Instant now(Inventory host) {
    return Timestamps.read(host.info().path("SystemTime"));
  }

  /** The count never ages, so restarts are churn only while the current run is still short. */
  private static boolean looping(Container container, Instant hostTime) {
    int count = container.restartCount();
    if (hostTime.equals(Instant.EPOCH)) {
      return false;
    }
    Duration up = Duration.between(container.started(), hostTime);
    if (up.plus(JUST_RESTARTED).isNegative()) {
      return false; // the host's clock was set back since, so the run's length is unknown
    }
    Duration usualRun = Duration.between(container.created(), container.started()).dividedBy(count);
    boolean frequent = usualRun.compareTo(SLOWEST_LOOP) < 0;
    if (frequent) {
      return up.compareTo(usualRun.multipliedBy(2).plusSeconds(5)) < 0;
    }
    return count > 2 && up.compareTo(JUST_RESTARTED) < 0;
  }

  private static ContainerHealth exited(Container container, Lifetime lifetime) {
    if (lifetime.finished(container)) {
      return new ContainerHealth(Health.HEALTHY, "finished", null);
    }
    String ending = ending(container);
    boolean asked =
        STOP_CODES.contains(container.exitCode())
            && !container.state().path("OOMKilled").asBoolean();
    return asked
        ? new ContainerHealth(Health.STOPPED, ending, null)
        : degraded(ending, container.name() + " " + ending + ".");
  }

  private static ContainerHealth neverStarted(Container container) {
    String error = Json.text(container.state().path("Error"));
    return error.isEmpty()
        ? new ContainerHealth(Health.STOPPED, "never started", null)
        : degraded("failed to start", container.name() + " failed to start: " + error);
  }

  private static String restarts(Container container) {
    int count = container.restartCount();
    return "it has restarted " + (count == 1 ? "once" : count + " times");
  }

  private static ContainerHealth degraded(String status, String problem) {
    return new ContainerHealth(Health.DEGRADED, status, problem);
  }
}
