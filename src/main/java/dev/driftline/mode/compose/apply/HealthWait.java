package dev.driftline.mode.compose.apply;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Logs;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Amounts;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.drift.check.ContainerHealth;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.mode.compose.translate.Dependency;
import dev.driftline.mode.compose.translate.DesiredService;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Waits until a started container has shown that it works, and for what a service depends on. */
final class HealthWait {
  private static final String SETTLE_VARIABLE = "DRIFTLINE_SETTLE_SECONDS";
  private static final Duration DEFAULT_SETTLE = Duration.ofSeconds(5);

  /**
   * A service may fall over once or twice until its neighbours are up; a job may retry for longer.
   */
  private static final int SERVICE_RESTARTS = 3;

  private static final int JOB_RESTARTS = 10;
  private static final Duration SETTLING_POLL = Duration.ofMillis(700);
  private static final int LOG_LINES = 15;
  private static final String JOB_HINT =
      " If it is meant to exit, list its service under the stack's jobs.";

  private final SyncTarget target;
  private final Duration settle;
  private final Map<String, Journal.Started> proved = new ConcurrentHashMap<>();

  HealthWait(SyncTarget target, Computer computer) {
    this.target = target;
    this.settle =
        computer.variable(SETTLE_VARIABLE).map(HealthWait::seconds).orElse(DEFAULT_SETTLE);
  }

  /**
   * Returns once it has stayed up for the settling time and is healthy, or as a job has exited 0. A
   * first health check may pass before a bad release falls over, so it alone is not enough.
   */
  void await(Journal.Started start) {
    await(start, settle);
  }

  /** Until it can take requests, which only the settling time shows of one with no health check. */
  void awaitReady(Journal.Started start) {
    await(start, start.container().healthStatus().isEmpty() ? settle : Duration.ZERO);
  }

  private void await(Journal.Started start, Duration settle) {
    Step step = start.step();
    long upSince = start.startedNanos();
    Instant startedAt = start.container().started();
    while (true) {
      // After another's failure it is looked at once more, as it may be the cause. A job is never
      // cut short.
      boolean lastLook = target.failures().any() && start.lifetime() != Lifetime.JOB;
      Container now = inspect(start.container().id(), step);
      if (!now.started().equals(startedAt) || !now.status().equals("running")) {
        startedAt = now.started();
        upSince = System.nanoTime();
      }
      if (start.lifetime().finished(now)) {
        return;
      }
      failIfBroken(now, start.container(), start.lifetime(), step);
      Duration up = Duration.ofNanos(System.nanoTime() - upSince);
      boolean starting = now.healthStatus().equals("starting");
      boolean passed = !starting && up.compareTo(settle) >= 0;
      if (passed && now.status().equals("running") && start.lifetime() != Lifetime.JOB) {
        proved.put(now.id(), new Journal.Started(step, now, start.lifetime(), upSince));
        return;
      }
      if (lastLook) {
        throw new Failures.Abandoned();
      }
      Duration waited = since(start.startedNanos());
      boolean job = start.lifetime() == Lifetime.JOB;
      if ((job || starting || !now.status().equals("running"))
          && target.access().timing().isOver(waited)) {
        showLog(now, step);
        throw new SyncFailure(
            now.name()
                + (job ? " has not finished" : " is not healthy")
                + " after "
                + Amounts.roughly(waited)
                + ".");
      }
      step.doing(
          "waiting for "
              + (job ? "it to finish" : (starting ? "health" : "it to stay up"))
              + ", "
              + waited.toSeconds()
              + " s");
      step.pause(
          job || starting
              ? Step.POLL
              : Collections.min(List.of(SETTLING_POLL, settle.minus(up).abs().plusMillis(10))));
    }
  }

  /** Fails at the first restart, exit or failed health check within the soak time. */
  void soak(List<Journal.Started> containers) {
    List<Journal.Started> watched =
        containers.stream()
            .flatMap(start -> Stream.ofNullable(proved.get(start.container().id())))
            .filter(start -> target.isCurrent(start.container()))
            .toList();
    Duration soak = target.access().timing().soak();
    for (long start = System.nanoTime(); !watched.isEmpty(); ) {
      boolean over = since(start).compareTo(soak) >= 0;
      for (Journal.Started each : watched) {
        Container now = target.containers().inspect(each.container().id());
        if (!each.lifetime().finished(now)) {
          failIfBroken(now, each.container(), each.lifetime(), each.step());
          if (!now.started().equals(each.container().started())) {
            showLog(now, each.step());
            throw new SyncFailure(now.name() + " restarted while it was watched.");
          }
        }
        each.step()
            .doing("soaking, " + since(start).toSeconds() + " of " + soak.toSeconds() + " s");
      }
      target.failures().stopIfAny();
      if (over) {
        return;
      }
      watched.getFirst().step().pause(SETTLING_POLL);
    }
  }

  /** For {@code update_config}'s delay. */
  void pause(Duration delay, Step step) {
    for (long start = System.nanoTime(); since(start).compareTo(delay) < 0; ) {
      step.report(StepState.QUEUED, "after a delay of " + Amounts.roughly(delay));
      step.pause();
      target.failures().stopIfAny();
    }
  }

  private static Duration since(long nanoTime) {
    return Duration.ofNanos(System.nanoTime() - nanoTime);
  }

  /**
   * Those that are down, or keep restarting, once they have had the settling time. Health is not
   * waited for.
   */
  List<Container> fallen(List<Container> started, Step step) {
    long start = System.nanoTime();
    try {
      while (!started.isEmpty() && System.nanoTime() - start < settle.toNanos()) {
        step.pause();
      }
    } catch (SyncFailure expected) {
      // A cancelled sync takes one look, and does not wait.
    }
    return started.stream()
        .flatMap(first ->
            target
                .containers()
                .find(first.id())
                .filter(now ->
                    !target.lifetime(now.service()).finished(now)
                        && (!now.status().equals("running")
                            || now.restartCount() - first.restartCount() >= SERVICE_RESTARTS))
                .stream())
        .toList();
  }

  /** Those that passed and are still the stack's. A later step may have broken one. */
  List<Journal.Started> proved() {
    return proved.values().stream()
        .filter(start -> target.isCurrent(start.container()))
        .sorted(Comparator.comparingInt(start -> start.step().index()))
        .toList();
  }

  boolean isDisturbed(Journal.Started passed) {
    Container now = target.containers().inspect(passed.container().id());
    return !now.status().equals("running")
        || !now.started().equals(passed.container().started())
        || now.healthStatus().equals("unhealthy");
  }

  void awaitDependencies(DesiredService service, Step step) {
    for (Dependency dependency : service.dependencies()) {
      try {
        if (dependency.condition() != Dependency.Condition.STARTED
            && (target.hasStarted(dependency.service())
                || !target.restore().hasRun(dependency.service()))) {
          target
              .of(dependency.service())
              .forEach(container -> await(dependency, container.id(), step));
        }
      } catch (SyncFailure e) {
        step.checkCancelled();
        if (dependency.required()) {
          throw new Failures.OfDependency(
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
    long start = System.nanoTime();
    Container first = inspect(id, step);
    for (Container now = first; ; now = inspect(id, step)) {
      if (completion
          ? lifetime.finished(now)
          : now.running() && now.healthStatus().equals("healthy")) {
        return;
      }
      failIfBroken(now, first, lifetime, step);
      if (!completion && now.healthStatus().isEmpty()) {
        throw new SyncFailure(now.name() + " has no health check.");
      }
      if (target.access().timing().isOver(since(start))) {
        throw new SyncFailure(
            now.name()
                + (completion ? " has not finished" : " is not healthy")
                + " after "
                + Amounts.roughly(since(start))
                + ".");
      }
      target.failures().stopIfAny();
      step.report(
          StepState.QUEUED,
          "waiting for " + dependency.service() + (completion ? " to finish" : " to be healthy"));
      step.pause();
    }
  }

  private Container inspect(String id, Step step) {
    return target.interruptions().inspect(target.containers(), id, step);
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
      Logs.tail(target.engine(), container.id(), LOG_LINES).forEach(step::output);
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
