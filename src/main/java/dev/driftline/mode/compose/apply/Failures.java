package dev.driftline.mode.compose.apply;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Faults;
import dev.driftline.drift.apply.Step;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/**
 * What has gone wrong in a sync whose steps run side by side. After the first, nothing new starts.
 */
final class Failures {
  private final Map<Integer, RuntimeException> byStep = new ConcurrentSkipListMap<>();

  /** Ends a step that was only waiting when another failed. */
  static final class Abandoned extends RuntimeException {}

  /** A step's failure that says no more than that of the service which it waited for. */
  static final class OfDependency extends DriftlineException {
    OfDependency(String message) {
      super(message);
    }
  }

  void add(Step step, RuntimeException failure) {
    if (!(failure instanceof Abandoned)) {
      byStep.putIfAbsent(step.index(), failure);
    }
  }

  boolean any() {
    return !byStep.isEmpty();
  }

  void stopIfAny() {
    if (any()) {
      throw new Abandoned();
    }
  }

  boolean has(Step step) {
    return byStep.containsKey(step.index());
  }

  /** By step, in the plan's order. One that only waited for a failed one is left out. */
  Map<Integer, String> messages() {
    Map<Integer, String> messages = new TreeMap<>();
    byStep.forEach((step, failure) ->
        messages.put(
            step,
            failure instanceof DriftlineException known
                ? known.getMessage()
                : "Driftline itself failed. " + Faults.describe(failure)));
    if (byStep.values().stream().anyMatch(failure -> !(failure instanceof OfDependency))) {
      messages.keySet().removeIf(step -> byStep.get(step) instanceof OfDependency);
    }
    return messages;
  }

  String cause() {
    return messages().values().stream().distinct().collect(Collectors.joining(" "));
  }
}
