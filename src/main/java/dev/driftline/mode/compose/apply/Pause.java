package dev.driftline.mode.compose.apply;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.drift.apply.Step;
import java.util.ArrayList;
import java.util.List;

/** Holds containers still for a moment, and lets them run again when it is closed. */
final class Pause implements AutoCloseable {
  private final SyncTarget target;
  private final Lifecycle lifecycle;
  private final Step step;
  private final List<String> frozen = new ArrayList<>();
  private final List<String> held = new ArrayList<>();
  private final Journal stopped = new Journal();

  Pause(SyncTarget target, Lifecycle lifecycle, Step step) {
    this.target = target;
    this.lifecycle = lifecycle;
    this.step = step;
  }

  /** Stops it where the engine cannot pause. */
  void freeze(String id) {
    try {
      frozen.add(id); // first, as the engine may carry out a request whose answer is lost
      target.engine().post(ApiPath.of("/containers/{}/pause", id), null);
    } catch (EngineException e) {
      if (e.status() == 0) {
        throw e;
      }
      stop(id);
    }
  }

  void stop(String id) {
    held.add(id);
    target.interruptions().begin(id);
    lifecycle.stop(id, step, stopped);
  }

  @Override
  public void close() {
    try {
      frozen.stream()
          .flatMap(id -> target.containers().find(id).stream())
          .filter(container -> container.status().equals("paused"))
          .forEach(container -> target.containers().unpause(container.id()));
      stopped.stopped().stream()
          .sorted(target.startOrder())
          .forEach(container -> lifecycle.resume(container, step));
    } finally {
      held.forEach(target.interruptions()::end);
    }
  }
}
