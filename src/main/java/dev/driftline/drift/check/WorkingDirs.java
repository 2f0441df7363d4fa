package dev.driftline.drift.check;

import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Labelled;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the folder on a host that a stack runs from. */
public final class WorkingDirs {
  private WorkingDirs() {}

  /** Where most of the containers were deployed from, unless some came from {@code preferred}. */
  public static Optional<String> of(List<? extends Labelled> containers, String preferred) {
    Map<String, Long> counts = count(containers);
    if (counts.containsKey(preferred)) {
      return Optional.of(preferred);
    }
    return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
  }

  public static Map<String, Long> count(List<? extends Labelled> containers) {
    Map<String, Long> counts = new TreeMap<>();
    for (Labelled container : containers) {
      counts.merge(container.label(ComposeLabels.WORKING_DIR), 1L, Long::sum);
    }
    counts.remove("");
    return counts;
  }
}
