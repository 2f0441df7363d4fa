package dev.driftline.apply;

import dev.driftline.check.ContainerHealth;
import dev.driftline.check.Lifetime;
import dev.driftline.engine.EngineException;
import dev.driftline.engine.Logs;
import dev.driftline.live.Container;
import dev.driftline.model.Desk;
import dev.driftline.model.DriftlineException;
import dev.driftline.translate.Dependency;
import dev.driftline.translate.DesiredService;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Waits until a started container has shown that it works, and for what a service depends on. */
final class Probation {
  private static final String SETTLE_VARIABLE = "DRIFTLINE_SETTLE_SECONDS";
  private static final Duration DEFAULT_SETTLE = Duration.ofSeconds(5);

  /**
   * A service may fall over once or twice until its neighbours are up; a job may retry for longer.
   */
  private static final int SERVICE_RESTARTS = 3;

  private static final int JOB_RESTARTS = 10;
  private static final int LOG_LINES = 15;
  private static final String JOB_HINT =
      " If it is meant to exit, list its service under the stack's jobs.";

  private final Site site;
  private final Duration settle;
  private final Map<String, Journal.Trial> proved = new LinkedHashMap<>();

  Probation(Site site, Desk desk) {
    this.site = site;
    this.settle = desk.variable(SETTLE_VARIABLE).map(Probation::seconds).orElse(DEFAULT_SETTLE);
  }

  /**
   * Returns once it has stayed up for the settling time and is healthy, or as a job has exited 0. A
   * first health check may pass before a bad release falls over, so it alone is not enough.
   */
  void await(Journal.Trial trial) {
    Step step = trial.step();
    long upSince = trial.startedNanos();
    Instant startedAt = trial.container().started();
    while (true) {
      Container now = site.containers().inspect(trial.container().id());
      if (!now.started().equals(startedAt) || !now.status().equals("running")) {
        startedAt = now.started();
        upSince = System.nanoTime();
      }
      if (trial.lifetime().finished(now)) {
        return;
      }
      failIfBroken(now, trial.container(), trial.lifetime(), step);
      Duration up = Duration.ofNanos(System.nanoTime() - upSince);
      boolean starting = now.healthStatus().equals("starting");
      boolean passed = !starting && up.compareTo(settle) >= 0;
      if (passed && now.status().equals("running") && trial.lifetime() != Lifetime.JOB) {
        proved.put(now.id(), new Journal.Trial(step, now, trial.lifetime(), upSince));
        return;
      }
      String goal =
          trial.lifetime() == Lifetime.JOB
              ? "it to finish"
              : (starting ? "health" : "it to stay up");
      step.doing(
          "waiting for "
              + goal
              + ", "
              + Duration.ofNanos(System.nanoTime() - trial.startedNanos()).toSeconds()
              + " s");
      step.pause();
    }
  }

  /** Those that passed and are still the stack's. A later step may have broken one. */
  List<Journal.Trial> proved() {
    return proved.values().stream().filter(trial -> site.isCurrent(trial.container())).toList();
  }

  boolean isDisturbed(Journal.Trial passed) {
    Container now = site.containers().inspect(passed.container().id());
    return !now.status().equals("running")
        || !now.started().equals(passed.container().started())
        || now.healthStatus().equals("unhealthy");
  }

  void awaitDependencies(DesiredService service, Step step) {
    for (Dependency dependency : service.dependencies()) {
      try {
        if (dependency.condition() != Dependency.Condition.STARTED) {
          site.of(dependency.service())
              .forEach(container -> await(dependency, container.id(), step));
        }
      } catch (SyncFailure e) {
        step.checkCancelled();
        if (dependency.required()) {
          throw new SyncFailure(
              service.name() + " depends on " + dependency.service() + ", but " + e.getMessage());
        }
        step.output(
            "Going on without the optional " + dependency.service() + ": " + e.getMessage());
      }
    }
  }

  private void await(Dependency dependency, String id, Step step) {
    boolean completion = dependency.condition() == Dependency.Condition.COMPLETED;
    Lifetime lifetime = completion ? Lifetime.JOB : Lifetime.SERVICE;
    Container first = site.containers().inspect(id);
    for (Container now = first; ; now = site.containers().inspect(id)) {
      if (completion
          ? lifetime.finished(now)
          : now.running() && now.healthStatus().equals("healthy")) {
        return;
      }
      failIfBroken(now, first, lifetime, step);
      if (!completion && now.healthStatus().isEmpty()) {
        throw new SyncFailure(now.name() + " has no health check.");
      }
      step.doing(
          "waiting for " + dependency.service() + (completion ? " to finish" : " to be healthy"));
      step.pause();
    }
  }

  private void failIfBroken(Container now, Container first, Lifetime lifetime, Step step) {
    int restarts = now.restartCount() - first.restartCount();
    String problem;
    if (!now.running()) {
      problem =
          now.status().equals("created")
              ? " has not started."
              : " " + ContainerHealth.ending(now) + "." + (now.exitCode() == 0 ? JOB_HINT : "");
    } else if (restarts >= (lifetime == Lifetime.JOB ? JOB_RESTARTS : SERVICE_RESTARTS)) {
      problem = " keeps restarting.";
    } else if (now.status().equals("running")
        && now.healthStatus().equals("unhealthy")
        && lifetime != Lifetime.JOB) {
      problem = " is unhealthy: " + ContainerHealth.lastCheck(now) + ".";
    } else {
      return;
    }
    showLog(now, step);
    throw new SyncFailure(now.name() + problem);
  }

  /** A revert removes the container, and its log with it. */
  private void showLog(Container container, Step step) {
    try {
      Logs.tail(site.engine(), container.id(), LOG_LINES).forEach(step::output);
    } catch (EngineException e) {
      step.output("Its log cannot be read: " + e.getMessage());
    }
  }

  private static Duration seconds(String text) {
    if (!text.matches("\\d{1,6}")) {
      throw new DriftlineException(SETTLE_VARIABLE + " must be a whole number of seconds.");
    }
    return Duration.ofSeconds(Long.parseLong(text));
  }
}
