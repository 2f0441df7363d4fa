package dev.driftline.drift.check;

import dev.driftline.actual.state.BindMount;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Labelled;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the folder on a host that a stack runs from. */
public final class WorkingDirs {
  private static final Pattern HOME =
      Pattern.compile("^/(root|(var/)?home/[^/]+|Users/[^/]+)(?=/|$)");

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

  /**
   * The home folder of whoever deployed the containers, which no label records: the one that they
   * mount from, or else the one that holds their {@code folder}. Empty if in doubt.
   */
  public static Optional<String> home(List<Container> containers, String folder) {
    List<String> mounted =
        containers.stream()
            .flatMap(container -> BindMount.of(container).stream())
            .map(BindMount::source)
            .flatMap(WorkingDirs::homeOf)
            .distinct()
            .toList();
    return (mounted.isEmpty() ? homeOf(folder) : mounted.stream())
        .filter(_ -> mounted.size() < 2)
        .findFirst();
  }

  private static Stream<String> homeOf(String path) {
    return HOME.matcher(path).results().map(MatchResult::group);
  }
}
