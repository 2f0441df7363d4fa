package dev.driftline.app.ui.detail;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.swarm.SwarmLooks;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.swarm.NodeReport;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;

/** The nodes of a manager's swarm: their state, what is reserved on them, and their tasks. */
public final class NodesTab implements DetailTab {
  @Override
  public boolean appliesTo(Subject subject) {
    return !nodes(subject).isEmpty();
  }

  @Override
  public List<Node> page(Subject subject) {
    return nodes(subject).stream()
        .sorted(Comparator.comparing(NodeReport::ready))
        .map(NodesTab::card)
        .toList();
  }

  private static List<NodeReport> nodes(Subject subject) {
    HostReport report = subject instanceof Subject.OfHost(HostState host) ? host.report() : null;
    return report == null ? List.of() : report.nodes();
  }

  private static Node card(NodeReport node) {
    HBox heading =
        Controls.row(
            Controls.label(node.name(), "field-name"),
            Controls.label(node.role(), "muted", "small-print"),
            new Spacer(),
            Controls.rigid(SwarmLooks.of(node).badge()));
    String facts =
        Stream.concat(
                Stream.of(
                    node.platform(), node.engine().isEmpty() ? "" : "Docker " + node.engine()),
                node.labels().entrySet().stream()
                    .map(label -> label.getKey() + "=" + label.getValue()))
            .filter(fact -> !fact.isEmpty())
            .collect(Collectors.joining(" · "));
    FlowPane tasks = Controls.styled(new FlowPane(), "chips");
    node.tasks()
        .forEach(task -> tasks.getChildren().add(new Look(Feather.BOX, task, Tone.NEUTRAL).pill()));
    return SwarmLooks.card(
        heading,
        List.of(
            Controls.paragraph(
                facts.isEmpty() ? "The node has not described itself." : facts, "muted"),
            reservations(node),
            node.tasks().isEmpty() ? Controls.label("No tasks.", "muted") : tasks));
  }

  private static Node reservations(NodeReport node) {
    GridPane grid = Controls.styled(new GridPane(), "reservations");
    for (NodeReport.Resource resource : node.resources()) {
      ProgressBar bar =
          Controls.styled(
              new ProgressBar((double) resource.reserved() / resource.total()), Styles.SMALL);
      bar.setAccessibleText(resource.name() + " reserved");
      bar.setMaxWidth(Double.MAX_VALUE);
      GridPane.setHgrow(bar, Priority.ALWAYS);
      grid.addRow(
          grid.getRowCount(),
          Controls.label(resource.name(), "resource"),
          bar,
          Controls.rigid(Controls.label(resource.text() + " reserved", "muted")));
    }
    return grid;
  }
}
