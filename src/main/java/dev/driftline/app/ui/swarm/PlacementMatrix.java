package dev.driftline.app.ui.swarm;

import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.swarm.PlacementReport;
import dev.driftline.drift.report.swarm.PlacementReport.Candidate;
import dev.driftline.drift.report.swarm.PlacementReport.Check;
import dev.driftline.drift.report.swarm.PlacementReport.Filter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Nodes by the scheduler's filters, and under them each rejection in words. */
public final class PlacementMatrix extends VBox {
  public PlacementMatrix(PlacementReport placement) {
    getStyleClass().add("placement");
    List<Filter> asked =
        placement.nodes().stream()
            .flatMap(node -> node.checks().stream())
            .filter(check -> !check.detail().isEmpty())
            .map(Check::filter)
            .distinct()
            .sorted()
            .toList();
    getChildren().add(grid(placement, asked));
    Map<Check, List<String>> rejections = new LinkedHashMap<>();
    for (Candidate node : placement.nodes()) {
      node.checks().stream()
          .filter(check -> !check.passed())
          .forEach(
              check -> rejections.computeIfAbsent(check, _ -> new ArrayList<>()).add(node.node()));
    }
    rejections.forEach((check, nodes) ->
        getChildren()
            .add(
                new VBox(
                    new Look(
                            Feather.X,
                            check.filter().label() + " on " + String.join(", ", nodes),
                            Tone.DANGER)
                        .badge(),
                    Controls.paragraph(check.detail(), "rejection"))));
    String idle =
        Arrays.stream(Filter.values())
            .filter(filter -> !asked.contains(filter))
            .map(filter -> filter.label().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(", "));
    if (!idle.isEmpty()) {
      getChildren().add(Controls.paragraph("No demands on " + idle + ".", "muted"));
    }
  }

  /** For a plan: a fold for each service that it deploys, open where a task would find no node. */
  public static List<Node> of(Plan plan) {
    List<Node> folds = new ArrayList<>();
    plan.placements()
        .forEach((service, placement) -> {
          TitledPane fold =
              Controls.styled(
                  new TitledPane(
                      "Placement of " + service + ": " + placement.verdict(),
                      new PlacementMatrix(placement)),
                  "folded");
          fold.setAnimated(false);
          fold.setExpanded(!placement.fits());
          folds.add(placement.fits() ? folds.size() : 0, fold);
        });
    return folds;
  }

  private static GridPane grid(PlacementReport placement, List<Filter> asked) {
    GridPane grid = Controls.styled(new GridPane(), "matrix");
    grid.add(Controls.label("Node", "muted", "column"), 0, 0);
    asked.forEach(filter ->
        grid.addRow(
            0,
            Controls.explained(
                Controls.label(heading(filter), "muted", "column"), filter.label())));
    for (Candidate node : placement.nodes()) {
      int row = grid.getRowCount();
      grid.addRow(row, Controls.label(node.node()));
      node.checks().stream()
          .filter(check -> asked.contains(check.filter()))
          .forEach(check -> grid.addRow(row, cell(check)));
    }
    return grid;
  }

  private static String heading(Filter filter) {
    return switch (filter) {
      case READINESS -> "Ready";
      case HOST_PORTS -> "Ports";
      case REPLICAS_PER_NODE -> "Per node";
      case RESOURCES, PLUGINS, CONSTRAINTS, PLATFORM -> filter.label();
    };
  }

  private static Node cell(Check check) {
    Look look =
        check.passed()
            ? new Look(Feather.CHECK, "", Tone.SUCCESS)
            : new Look(Feather.X, "", Tone.DANGER);
    Label cell = Controls.styled(look.badge(), "verdict", check.passed() ? "passed" : "rejected");
    cell.setMaxWidth(Double.MAX_VALUE);
    cell.setAccessibleText(check.filter().label() + (check.passed() ? " passes" : " rejects"));
    return Controls.explained(cell, check.detail());
  }
}
