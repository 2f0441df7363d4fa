package dev.driftline.app.cli.output;

import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.swarm.PlacementReport;
import dev.driftline.drift.report.swarm.PlacementReport.Candidate;
import dev.driftline.drift.report.swarm.PlacementReport.Check;
import dev.driftline.drift.report.swarm.PlacementReport.Filter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The matrix of nodes and filters, and under it each rejection in words. */
public record PlacementText(Badges badges) {
  /** For each service of a plan whose tasks would not all find a node. */
  List<Line> misfits(Plan plan) {
    List<Line> lines = new ArrayList<>();
    plan.placements()
        .forEach((service, placement) -> {
          if (!placement.fits()) {
            lines.add(Line.of("Placement of " + service + ":").indented(2));
            lines.addAll(matrix(placement, 4));
          }
        });
    return lines;
  }

  public List<Line> lines(PlacementReport placement) {
    List<Line> lines = new ArrayList<>(matrix(placement, 2));
    Table reasons = new Table();
    for (Candidate node : placement.nodes()) {
      node.checks().stream()
          .filter(check -> !check.passed())
          .forEach(check ->
              reasons.row(
                  Line.of(node.node()), Line.of(check.filter().word()), Line.of(check.detail())));
    }
    List<Line> rejections = reasons.lines(2);
    if (!rejections.isEmpty()) {
      lines.add(Line.EMPTY);
      lines.addAll(rejections);
    }
    return lines;
  }

  private List<Line> matrix(PlacementReport placement, int indent) {
    Stream<String> filters =
        Arrays.stream(Filter.values()).map(filter -> filter.label().toUpperCase(Locale.ROOT));
    Table table =
        new Table().heading(Stream.concat(Stream.of("NODE"), filters).toArray(String[]::new));
    for (Candidate node : placement.nodes()) {
      table.row(
          Stream.concat(Stream.of(Line.of(node.node())), node.checks().stream().map(this::cell))
              .toArray(Line[]::new));
    }
    return table.lines(indent);
  }

  private Line cell(Check check) {
    if (check.detail().isEmpty()) {
      return Line.of(Tone.QUIET, "-");
    }
    return check.passed() ? badges.good("ok") : badges.bad("no");
  }
}
