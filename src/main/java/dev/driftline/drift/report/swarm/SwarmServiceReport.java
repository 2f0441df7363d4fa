package dev.driftline.drift.report.swarm;

import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What only a swarm service has.
 *
 * @param name with the stack's prefix
 * @param mode replicated, global, replicated-job or global-job
 * @param up the tasks that run, or that have finished where they are meant to
 * @param asOf the manager's clock, which the tasks' times are on
 * @param tasks by slot, oldest first
 * @param placement of its pending tasks; without any, of all its tasks as if they were new; in a
 *     plan, and for a missing service, of the tasks that a sync would ask for
 */
public record SwarmServiceReport(
    String name,
    String mode,
    int up,
    int wanted,
    Instant asOf,
    List<TaskReport> tasks,
    @Nullable RolloutReport rollout,
    PlacementReport placement) {

  public boolean paused() {
    return rollout != null && rollout.state().paused();
  }

  public SwarmServiceReport placed(PlacementReport other) {
    return new SwarmServiceReport(name, mode, up, wanted, asOf, tasks, rollout, other);
  }

  /** Passes each text that came from a file or a host through {@code words}. */
  public SwarmServiceReport reworded(UnaryOperator<String> words) {
    List<TaskReport> reworded = tasks.stream().map(task -> task.reworded(words)).toList();
    return new SwarmServiceReport(
        name, mode, up, wanted, asOf, reworded, rollout, placement.reworded(words));
  }
}
