package dev.driftline.mode.swarm.apply;

import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.Amounts;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.drift.plan.Timing;
import dev.driftline.drift.report.swarm.RolloutReport;
import dev.driftline.drift.report.swarm.TaskReport;
import dev.driftline.drift.report.swarm.TaskReport.Phase;
import dev.driftline.mode.swarm.health.CrashLoop;
import dev.driftline.mode.swarm.health.TaskHistory;
import dev.driftline.mode.swarm.spec.ServiceMode;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows one service from its new spec until its tasks have proved themselves, or have not. */
final class Rollout {
  /** The manager needs a moment to notice that a change, such as a port's, calls for new tasks. */
  private static final Duration REACTION = Duration.ofMillis(1500);

  /** A new service may fall over once or twice until its neighbours are up. */
  private static final int FAILURES_IN_A_SLOT = 3;

  private final String id;
  private final Step step;
  private final boolean created;
  private final boolean listedAsJob;
  private final Set<String> earlier;
  private final Map<String, TaskReport> seen = new HashMap<>();
  private final Timing timing;
  private final Instant started;
  private Instant changed;
  private Instant lastPlaced;
  private String lastError = "";
  private boolean pauseSeen;
  private @Nullable Duration managerAhead;

  /** {@code earlier} are the IDs of the tasks that were there before. */
  Rollout(
      String id,
      Step step,
      boolean created,
      boolean listedAsJob,
      Set<String> earlier,
      Timing timing,
      Instant now) {
    this.timing = timing;
    this.id = id;
    this.step = step;
    this.created = created;
    this.listedAsJob = listedAsJob;
    this.earlier = earlier;
    this.started = now;
    this.changed = now;
    this.lastPlaced = now;
  }

  Step step() {
    return step;
  }

  /** Whether it has succeeded. Throws a {@link SyncFailure} once it cannot. */
  boolean look(SwarmState swarm, Instant now, Function<SwarmService, String> whyUnplaced) {
    SwarmService service =
        swarm.services().stream()
            .filter(each -> each.id().equals(id))
            .findFirst()
            .orElseThrow(() -> new SyncFailure("The service was removed during its rollout."));
    TaskHistory history = new TaskHistory(service, swarm, listedAsJob);
    if (managerAhead == null) { // the service has just been written
      managerAhead = Duration.between(now, Timestamps.read(service.json().path("UpdatedAt")));
    }
    history
        .tasks()
        .filter(task -> !earlier.contains(task.id()))
        .forEach(task -> notice(history.report(task), service, now));
    RolloutReport.State state =
        history.rollout().map(RolloutReport::state).orElse(RolloutReport.State.COMPLETED);
    Duration standstill = RolloutLimits.standstill(service);
    boolean late =
        history.upToDate().size() < history.wanted()
            && timing.isOver(Duration.between(changed, now));
    if (late
        || passed(changed, standstill, now)
        || passed(started, standstill.multipliedBy(history.wanted() + 1L), now)) {
      throw failure(
          service,
          "did not finish its rollout in "
              + Amounts.roughly(Duration.between(started, now))
              + ". Swarm carries on with it");
    }
    if (history.unplaced().isEmpty()) {
      lastPlaced = now;
    } else if (passed(lastPlaced, RolloutLimits.unplaced(service), now)) {
      throw failure(
          service,
          "has a task that cannot be placed: "
              + history.unplaced().getLast().error()
              + ". "
              + whyUnplaced.apply(service));
    }
    switch (state) {
      case ROLLED_BACK -> throw failure(service, "was rolled back by Swarm");
      case PAUSED -> {
        if (pauseSeen) {
          throw failure(service, "failed to update, and Swarm paused the update");
        }
        pauseSeen = true; // the tasks may have been read just before the one that caused it ended
        return false;
      }
      case ROLLBACK_PAUSED ->
          throw failure(service, "failed to update, and then Swarm paused the rollback");
      case ROLLING_BACK -> {
        step.doing("Swarm is rolling it back");
        return false;
      }
      case UPDATING, COMPLETED -> requireSoundTasks(history);
    }
    if (history.wanted() == 0 && ServiceMode.of(service.spec()).isGlobal()) {
      throw failure(service, "is global, and no node qualifies. " + whyUnplaced.apply(service));
    }
    return settled(history, now) && !state.underWay() && calm(history, now.plus(managerAhead));
  }

  /** A change that replaces no task, such as scaling, ends no crash loop. */
  private boolean calm(TaskHistory history, Instant managersNow) {
    List<CrashLoop> loops = CrashLoop.all(history, managersNow);
    for (CrashLoop loop : loops) {
      lastError = history.cause(loop.last());
      if (!loop.fast()) {
        throw failure(
            history.service(),
            "is still in a crash loop, with failures about "
                + Amounts.roughly(loop.period())
                + " apart");
      }
      step.doing("watching whether its crash loop is over");
    }
    return loops.isEmpty();
  }

  private void notice(TaskReport task, SwarmService service, Instant now) {
    TaskReport before = seen.put(task.id(), task);
    if (before != null && before.phase() == task.phase()) {
      return;
    }
    changed = now;
    if (task.phase() == Phase.FAILED) {
      lastError = task.error();
    }
    step.output(
        service.name()
            + "."
            + task.slot()
            + (task.node().isEmpty() ? "" : " on " + task.node())
            + ": "
            + task.phase().word()
            + (task.error().isEmpty() ? "" : " (" + task.error() + ")"));
  }

  /**
   * Where Swarm would pause or roll back, that is left to it. Where it would go on, one is enough.
   */
  private void requireSoundTasks(TaskHistory history) {
    SwarmService service = history.service();
    Map<String, Long> failures =
        seen.values().stream()
            .filter(task -> task.phase() == Phase.FAILED)
            .collect(Collectors.groupingBy(TaskReport::slot, Collectors.counting()));
    long most = failures.values().stream().max(Long::compare).orElse(0L);
    if (most >= FAILURES_IN_A_SLOT) {
      throw failure(service, "is in a crash loop: a replica failed " + most + " times");
    }
    boolean goesOn = service.spec().at("/UpdateConfig/FailureAction").asText().equals("continue");
    if (!created && goesOn && most > 0) {
      throw failure(
          service,
          "has a new task that failed. With failure_action: continue, Swarm goes on with the update");
    }
    boolean swarmDecides = service.updateState().equals("updating") && !goesOn;
    if (!swarmDecides
        && history.up() < history.wanted()
        && history.abandoned().stream().anyMatch(task -> seen.containsKey(task.id()))) {
      throw failure(service, "has a task that ended, and its restart policy starts no other");
    }
  }

  private boolean settled(TaskHistory history, Instant now) {
    int ready = history.upToDate().size();
    String progress =
        Math.min(ready, history.wanted())
            + " of "
            + Amounts.count(history.wanted(), "task")
            + " up";
    boolean moving =
        !history.in(Phase.PENDING).isEmpty()
            || history.in(Phase.STARTING).stream()
                .anyMatch(task -> task.desiredState().equals("running"));
    // A task from before that has ended for good is no failing of this change.
    if (ready + history.abandoned().size() < history.wanted()
        || history.up() > history.wanted()
        || moving) {
      step.doing(progress);
      return false;
    }
    boolean newRunning = seen.values().stream().anyMatch(task -> task.phase() == Phase.RUNNING);
    Duration window =
        Collections.max(
            List.of(REACTION, newRunning ? RolloutLimits.monitor(history.service()) : REACTION));
    boolean over = passed(changed, window, now);
    if (!over) {
      step.doing(progress + (newRunning ? ", watching them for " + Amounts.roughly(window) : ""));
    }
    return over;
  }

  private static boolean passed(Instant since, Duration time, Instant now) {
    return since.plus(time).isBefore(now);
  }

  private SyncFailure failure(SwarmService service, String what) {
    String sentence = what.strip().endsWith(".") ? what.strip() : what + ".";
    return new SyncFailure(
        service.name()
            + " "
            + sentence
            + (lastError.isEmpty() ? "" : " Last error: " + lastError + "."));
  }
}
