package dev.driftline.mode.swarm.health;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.SwarmNode;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.SwarmTask;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.drift.report.swarm.RolloutReport;
import dev.driftline.drift.report.swarm.TaskReport;
import dev.driftline.drift.report.swarm.TaskReport.Phase;
import dev.driftline.mode.swarm.placement.Constraint;
import dev.driftline.mode.swarm.spec.ServiceMode;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The tasks that Swarm still remembers for one service, by the replica that they serve. */
public final class TaskHistory {
  /** A change to any of these replaces the tasks. A change of placement does so only if it must. */
  private static final List<String> TASK_PARTS =
      List.of(
          "ContainerSpec", "Resources", "RestartPolicy", "LogDriver", "Networks", "ForceUpdate");

  private final SwarmService service;
  private final SwarmState swarm;
  private final ServiceMode mode;
  private final boolean listedAsJob;
  private final Map<String, List<SwarmTask>> slots =
      new TreeMap<>(
          Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

  public TaskHistory(SwarmService service, SwarmState swarm, boolean listedAsJob) {
    this.service = service;
    this.swarm = swarm;
    this.mode = ServiceMode.of(service.spec());
    this.listedAsJob = listedAsJob;
    swarm
        .tasksOf(service)
        .forEach(task -> slots.computeIfAbsent(slotOf(task), _ -> new ArrayList<>()).add(task));
  }

  public SwarmService service() {
    return service;
  }

  public Stream<SwarmTask> tasks() {
    return slots.values().stream().flatMap(List::stream);
  }

  /** Each slot's tasks that have the present spec, oldest first. No slot is empty. */
  public List<List<SwarmTask>> currentSlots() {
    return slots.values().stream()
        .map(slot -> slot.stream().filter(this::isCurrent).toList())
        .filter(slot -> !slot.isEmpty())
        .toList();
  }

  public boolean isCurrent(SwarmTask task) {
    if (mode.isJob()) {
      return task.json().at("/JobIteration/Index").asLong()
          == service.json().at("/JobStatus/JobIteration/Index").asLong();
    }
    return TASK_PARTS.stream()
        .allMatch(part -> task.spec().path(part).equals(service.template().path(part)));
  }

  public Phase phase(SwarmTask task) {
    return switch (task.state()) {
      case "failed", "rejected" -> Phase.FAILED;
      case "complete" -> mayExit() ? Phase.FINISHED : exited(task);
      case "orphaned" -> Phase.LOST;
      case "shutdown", "remove" -> Phase.STOPPED;
      default -> unended(task);
    };
  }

  public List<SwarmTask> in(Phase phase) {
    return tasks().filter(task -> phase(task) == phase).toList();
  }

  /** The pending tasks that the scheduler has tried and failed to place. */
  public List<SwarmTask> unplaced() {
    return in(Phase.PENDING).stream().filter(task -> !task.error().isEmpty()).toList();
  }

  /** The last task of each slot that Swarm no longer restarts, unless that is how it should end. */
  public List<SwarmTask> abandoned() {
    // The finished tasks of a job's earlier runs are never retired.
    return (mode.isJob() ? currentSlots() : slots.values())
        .stream()
            .filter(slot -> slot.stream().allMatch(task -> task.ended() && task.retired()))
            .filter(slot ->
                !mode.isGlobal()
                    || eligible().anyMatch(node -> node.id().equals(slot.getLast().nodeId())))
            .map(List::getLast)
            .filter(task ->
                isCurrent(task)
                    && (phase(task) == Phase.FAILED
                        || (task.state().equals("complete") && !mayExit())))
            .toList();
  }

  public int wanted() {
    return mode.isGlobal() ? (int) eligible().count() : ServiceMode.replicas(service.spec());
  }

  /** How many replicas run, or have finished where they may. A job counts only when finished. */
  public int up() {
    return (int) slots.values().stream().filter(slot -> proof(slot).isPresent()).count();
  }

  /** The tasks by which replicas are up with the present spec. */
  public List<SwarmTask> upToDate() {
    return currentSlots().stream().flatMap(slot -> proof(slot).stream()).toList();
  }

  public Optional<RolloutReport> rollout() {
    RolloutReport.State state =
        switch (service.updateState()) {
          case "updating" -> RolloutReport.State.UPDATING;
          case "paused" ->
              ranToCompletion() ? RolloutReport.State.COMPLETED : RolloutReport.State.PAUSED;
          case "completed" -> RolloutReport.State.COMPLETED;
          case "rollback_started" -> RolloutReport.State.ROLLING_BACK;
          case "rollback_paused" -> RolloutReport.State.ROLLBACK_PAUSED;
          case "rollback_completed" -> RolloutReport.State.ROLLED_BACK;
          default -> null;
        };
    Instant started = Timestamps.read(service.updateStatus().path("StartedAt"));
    return Optional.ofNullable(state)
        .map(known ->
            new RolloutReport(known, Math.min(upToDate().size(), wanted()), wanted(), started));
  }

  public TaskReport report(SwarmTask task) {
    return new TaskReport(
        task.id(),
        slotOf(task),
        nodeOf(task),
        phase(task),
        task.state(),
        cause(task),
        task.created(),
        task.since(),
        isCurrent(task));
  }

  /** Why it ended or waits; empty when nothing is wrong. */
  public String cause(SwarmTask task) {
    return task.state().equals("complete") && !mayExit() ? "exited with 0" : task.error();
  }

  /** Swarm pauses an update when a new task ends early, even one that has simply done its work. */
  private boolean ranToCompletion() {
    return upToDate().size() >= wanted()
        && in(Phase.FINISHED).stream().anyMatch(this::isCurrent)
        && in(Phase.FAILED).stream().noneMatch(this::isCurrent);
  }

  /** Whether a task that exits with 0 has done its work. */
  private boolean mayExit() {
    JsonNode test = service.template().at("/ContainerSpec/Healthcheck/Test");
    boolean serves =
        !service.spec().at(SpecPaths.PORTS).isEmpty()
            || !test.path(0).asText("NONE").equals("NONE");
    return mode.isJob() || listedAsJob || (!restartsAlways(service.template()) && !serves);
  }

  private static Phase exited(SwarmTask task) {
    return restartsAlways(task.spec()) ? Phase.FAILED : Phase.STOPPED;
  }

  private static boolean restartsAlways(JsonNode template) {
    return template.at("/RestartPolicy/Condition").asText("any").equals("any");
  }

  private Phase unended(SwarmTask task) {
    if (!task.nodeId().isEmpty()
        && swarm.node(task.nodeId()).filter(node -> !node.state().equals("down")).isEmpty()) {
      return Phase.LOST;
    }
    if (task.retired()) {
      return Phase.STOPPED;
    }
    return switch (task.state()) {
      case "running" -> Phase.RUNNING;
      case "new", "allocated", "pending" -> Phase.PENDING;
      default -> Phase.STARTING;
    };
  }

  private Optional<SwarmTask> proof(List<SwarmTask> slot) {
    Optional<SwarmTask> running =
        slot.stream().filter(task -> !mode.isJob() && phase(task) == Phase.RUNNING).findFirst();
    return running.or(() ->
        slot.reversed().stream()
            .filter(SwarmTask::ended)
            .findFirst()
            .filter(task -> isCurrent(task) && phase(task) == Phase.FINISHED));
  }

  /** The nodes that should have a task of a global service. A paused one only keeps its own. */
  private Stream<SwarmNode> eligible() {
    List<Constraint> constraints = Constraint.of(service.spec());
    return swarm.nodes().stream()
        .filter(node -> node.ready() && constraints.stream().allMatch(each -> each.admits(node)))
        .filter(node ->
            node.availability().equals("active")
                || tasks().anyMatch(task -> !task.retired() && task.nodeId().equals(node.id())))
        .filter(node ->
            !mode.isJob()
                || !Timestamps.read(node.json().path("CreatedAt"))
                    .isAfter(Timestamps.read(service.json().at("/JobStatus/LastExecution"))));
  }

  private String slotOf(SwarmTask task) {
    return mode.isGlobal() ? nodeOf(task) : String.valueOf(task.slot() + (mode.isJob() ? 1 : 0));
  }

  private String nodeOf(SwarmTask task) {
    return swarm.node(task.nodeId()).map(SwarmNode::name).orElse(task.nodeId());
  }
}
