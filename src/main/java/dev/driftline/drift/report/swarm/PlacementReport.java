package dev.driftline.drift.report.swarm;

import dev.driftline.base.Worded;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * What the scheduler's filters make of each node, for one service.
 *
 * @param wanted how many tasks seek a node
 * @param placeable how many of them would get one
 */
public record PlacementReport(int wanted, int placeable, List<Candidate> nodes) {
  private static final int REASONS_NAMED = 4;

  /** In the scheduler's order. */
  public enum Filter implements Worded {
    READINESS,
    RESOURCES,
    PLUGINS,
    CONSTRAINTS,
    PLATFORM,
    HOST_PORTS,
    REPLICAS_PER_NODE
  }

  /** {@code detail} gives the wanted and the offered value; empty where nothing is asked. */
  public record Check(Filter filter, boolean passed, String detail) {}

  /** One node, with a check for each filter. */
  public record Candidate(String node, List<Check> checks) {
    /** The first filter that it fails, which is the one that the scheduler counts. */
    public Optional<Check> rejection() {
      return checks.stream().filter(check -> !check.passed()).findFirst();
    }
  }

  public boolean fits() {
    return placeable >= wanted;
  }

  /** Such as {@code Only 2 of 3 tasks can be placed.} */
  public String verdict() {
    if (wanted == 0) {
      return "No task seeks a node.";
    }
    if (fits()) {
      return wanted == 1 ? "The task can be placed." : "All " + wanted + " tasks can be placed.";
    }
    if (placeable == 0) {
      return "No node can take " + (wanted == 1 ? "the task." : "any of the " + wanted + " tasks.");
    }
    return "Only " + placeable + " of " + wanted + " tasks can be placed.";
  }

  /** A sentence for each cause of rejection, with the nodes that share it. */
  public String reasons() {
    Map<String, List<String>> nodesByCause = new LinkedHashMap<>();
    for (Candidate each : nodes) {
      each.rejection()
          .ifPresent(check ->
              nodesByCause
                  .computeIfAbsent(check.detail(), _ -> new ArrayList<>())
                  .add(each.node()));
    }
    return nodesByCause.entrySet().stream()
        .limit(REASONS_NAMED)
        .map(cause -> "On " + String.join(", ", cause.getValue()) + ": " + cause.getKey() + ".")
        .collect(Collectors.joining(" "));
  }

  public PlacementReport reworded(UnaryOperator<String> words) {
    List<Candidate> reworded = new ArrayList<>();
    for (Candidate each : nodes) {
      reworded.add(
          new Candidate(
              each.node(),
              each.checks().stream()
                  .map(check ->
                      new Check(check.filter(), check.passed(), words.apply(check.detail())))
                  .toList()));
    }
    return new PlacementReport(wanted, placeable, reworded);
  }
}
