package dev.driftline.mode.compose.apply;

import dev.driftline.actual.state.Container;
import dev.driftline.drift.apply.Step;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The containers that a step has stopped for a moment, which a watch must not take for failed. */
final class Interruptions {
  /** Odd while it is stopped. */
  private final Map<String, Integer> changes = new ConcurrentHashMap<>();

  void begin(String id) {
    changes.merge(id, 1, (count, _) -> count | 1);
  }

  void end(String id) {
    changes.merge(id, 0, (count, _) -> (count | 1) + 1);
  }

  /** Waits until the container can be inspected outside an interruption. */
  Container inspect(Containers containers, String id, Step step) {
    while (true) {
      int before = changes.getOrDefault(id, 0);
      Container container = containers.inspect(id);
      if (before % 2 == 0 && changes.getOrDefault(id, 0) == before) {
        return container;
      }
      step.pause();
    }
  }
}
