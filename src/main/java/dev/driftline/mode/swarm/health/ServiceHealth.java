package dev.driftline.mode.swarm.health;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.SwarmTask;
import dev.driftline.base.Amounts;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.swarm.PlacementReport;
import dev.driftline.drift.report.swarm.RolloutReport;
import dev.driftline.drift.report.swarm.SwarmServiceReport;
import dev.driftline.drift.report.swarm.TaskReport.Phase;
import dev.driftline.mode.swarm.placement.Scheduler;
import dev.driftline.mode.swarm.spec.ServiceMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Whether a swarm service works, and what the operator should know about it. */
public final class ServiceHealth {
  /** A replacement may have to wait for the port or the memory of the task that it replaces. */
  private static final Duration HANDOVER = Duration.ofSeconds(15);

  private final TaskHistory history;
  private final Instant now;
  private final List<Finding> findings = new ArrayList<>();
  private final PlacementReport placement;
  private final List<CrashLoop> loops;
  private Health health = Health.HEALTHY;

  /** {@code now} is on the manager's clock. */
  public ServiceHealth(TaskHistory history, Scheduler scheduler, Instant now) {
    this.history = history;
    this.now = now;
    JsonNode spec = history.service().spec();
    int unplaced = history.unplaced().size();
    this.placement = unplaced == 0 ? scheduler.afresh(spec) : scheduler.pending(spec, unplaced);
    this.loops = CrashLoop.all(history, now);
    abandoned();
    crashLoop();
    unplaced();
    lostNodes();
    history.rollout().ifPresent(this::rollout);
    if (history.up() < history.wanted()) {
      health = health.worse(Health.PROGRESSING);
    }
  }

  public Health health() {
    return health;
  }

  /** A task that runs at this instant is no better than the crash loop that it is part of. */
  public Health of(SwarmTask task) {
    String slot = history.report(task).slot();
    boolean looping =
        loops.stream().anyMatch(loop -> history.report(loop.last()).slot().equals(slot));
    return switch (history.phase(task)) {
      case RUNNING, FINISHED -> looping ? Health.DEGRADED : Health.HEALTHY;
      case PENDING, STARTING ->
          looping || !task.error().isEmpty() ? Health.DEGRADED : Health.PROGRESSING;
      case STOPPED -> Health.STOPPED;
      case FAILED, LOST -> Health.DEGRADED;
    };
  }

  public List<Finding> findings() {
    return findings.stream()
        .map(finding -> finding.forService(history.service().shortName()))
        .toList();
  }

  public SwarmServiceReport report() {
    return new SwarmServiceReport(
        history.service().name(),
        ServiceMode.of(history.service().spec()).word(),
        history.up(),
        history.wanted(),
        now,
        history.tasks().map(history::report).toList(),
        history.rollout().orElse(null),
        placement);
  }

  private void abandoned() {
    List<SwarmTask> ended = history.abandoned();
    if (!ended.isEmpty() && history.up() < history.wanted()) {
      boolean failed = ended.stream().anyMatch(task -> history.phase(task) == Phase.FAILED);
      warn(
          failed ? Health.DEGRADED : Health.STOPPED,
          Kind.HEALTH,
          "%s %s, and the restart policy starts no other. Last error: %s. A redeploy starts it again."
              .formatted(
                  Amounts.count(ended.size(), "task"),
                  failed ? "failed" : "stopped",
                  history.cause(ended.getLast())));
    }
  }

  private void crashLoop() {
    loops.stream()
        .max(Comparator.comparing(loop -> loop.last().since()))
        .ifPresent(latest ->
            warn(
                Health.DEGRADED,
                Kind.HEALTH,
                "Crash loop%s: at least %d failures, about %s apart, the latest %s ago. Last error: %s."
                    .formatted(
                        history.wanted() > 1
                            ? " in " + loops.size() + " of " + history.wanted() + " replicas"
                            : "",
                        loops.stream().mapToInt(CrashLoop::count).sum(),
                        Amounts.roughly(latest.period()),
                        ago(latest.last().since()),
                        history.cause(latest.last()))));
  }

  private void unplaced() {
    boolean handingOver =
        history.rollout().filter(rollout -> rollout.state().underWay()).isPresent();
    List<SwarmTask> stuck =
        history.unplaced().stream()
            .filter(task -> !handingOver || task.created().plus(HANDOVER).isBefore(now))
            .toList();
    if (!stuck.isEmpty()) {
      warn(
          Health.DEGRADED,
          Kind.PLACEMENT,
          "%s cannot be placed: %s. %s"
              .formatted(
                  Amounts.count(stuck.size(), "task"),
                  stuck.getLast().error(),
                  placement.reasons()));
    } else if (history.wanted() == 0 && !placement.fits()) {
      warn(
          Health.DEGRADED,
          Kind.PLACEMENT,
          "No node qualifies for this global service. " + placement.reasons());
    }
  }

  private void lostNodes() {
    Set<String> nodes =
        history.in(Phase.LOST).stream()
            .filter(task -> !task.ended())
            .map(task -> history.report(task).node())
            .collect(Collectors.toCollection(TreeSet::new));
    for (String node : nodes) {
      warn(
          Health.HEALTHY,
          Kind.HEALTH,
          "Node %s is down, and took a task with it. %d of %d run on other nodes."
              .formatted(node, history.up(), history.wanted()));
    }
  }

  private void rollout(RolloutReport rollout) {
    String progress = rollout.updated() + " of " + Amounts.count(rollout.total(), "task");
    switch (rollout.state()) {
      case UPDATING -> {
        health = health.worse(Health.PROGRESSING);
        findings.add(
            Finding.note(Kind.HEALTH, "An update is under way: " + progress + " updated."));
      }
      case ROLLING_BACK ->
          warn(
              Health.PROGRESSING,
              Kind.HEALTH,
              "An update is being rolled back: " + progress + " restored." + lastFailure(rollout));
      case ROLLED_BACK ->
          warn(
              Health.HEALTHY,
              Kind.HEALTH,
              "The last update was rolled back." + lastFailure(rollout));
      case PAUSED, ROLLBACK_PAUSED -> {
        paused(rollout, progress);
        findings.add(findings.removeLast().onField(RolloutReport.PAUSE_FIELD, null, null));
      }
      case COMPLETED -> {}
    }
  }

  private void paused(RolloutReport rollout, String progress) {
    String subject = rollout.state() == RolloutReport.State.PAUSED ? "The update" : "The rollback";
    boolean works =
        health == Health.HEALTHY && rollout.updated() > 0 && history.up() >= history.wanted();
    if (!works) {
      warn(
          Health.DEGRADED,
          Kind.HEALTH,
          subject + " is paused with " + progress + " updated." + lastFailure(rollout));
      return;
    }
    String rest =
        rollout.updated() < rollout.total() ? " Only " + progress + " got the new spec." : "";
    warn(
        Health.HEALTHY,
        Kind.HEALTH,
        subject
            + " is still marked paused, although the task that replaced the failed one runs well."
            + rest
            + " A sync with --resume clears the pause.");
  }

  private String lastFailure(RolloutReport rollout) {
    return history.in(Phase.FAILED).stream()
        .filter(task -> task.since().isAfter(rollout.started()))
        .max(Comparator.comparing(SwarmTask::since))
        .map(task -> " A task failed " + ago(task.since()) + " ago: " + history.cause(task) + ".")
        .orElse("");
  }

  private String ago(Instant then) {
    return Amounts.roughly(Duration.between(then, now));
  }

  private void warn(Health effect, Kind kind, String message) {
    health = health.worse(effect);
    findings.add(Finding.warning(kind, message.strip()));
  }
}
