package dev.driftline.mode.compose.apply;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.Markers;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.drift.apply.Step;
import dev.driftline.mode.compose.check.StackAssessment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Restarts that are due, noted on the host. A container that runs with an outdated file, with a
 * replaced dependency or without its {@code post_start} hooks shows nothing of it to the next sync.
 */
final class PendingRestarts {
  private final Markers markers;
  private final String project;

  /** The name of each reminder, by the ID of the container that it is about. */
  private final Map<String, String> open = new HashMap<>();

  PendingRestarts(StackAssessment stack, Engine engine) {
    this.project = stack.context().project();
    this.markers = new Markers(engine, project);
    List<Container> strays = stack.members().strays();
    stack.members().helpers().stream()
        .filter(helper -> !strays.contains(helper))
        .forEach(helper -> open.put(helper.label(DriftlineLabels.RESTART_DUE), helper.name()));
  }

  /** Before the change that calls for the restart. Returns whether the reminder is new. */
  synchronized boolean add(String id) {
    if (open.containsKey(id)) {
      return false;
    }
    String name = project + "-driftline-restart-" + id.substring(0, Math.min(12, id.length()));
    markers.create(
        name,
        Map.of(
            DriftlineLabels.HELPER, "reminder",
            DriftlineLabels.SERVES, project,
            DriftlineLabels.RESTART_DUE, id));
    open.put(id, name);
    return true;
  }

  /** As {@link #add(String)}, but the reminder goes again if the step is undone. */
  void add(String id, Step step, Journal journal) {
    if (add(id)) {
      journal.afterUndo(step, () -> drop(id));
    }
  }

  /** The container has been restarted, or is gone. */
  synchronized void drop(String id) {
    String name = open.get(id);
    if (name != null) {
      markers.remove(name);
      open.remove(id);
    }
  }
}
