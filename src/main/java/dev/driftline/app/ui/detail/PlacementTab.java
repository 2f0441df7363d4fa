package dev.driftline.app.ui.detail;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.state.Selection;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.swarm.PlacementMatrix;
import dev.driftline.app.ui.swarm.SwarmLooks;
import dev.driftline.drift.report.swarm.PlacementReport;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.layout.HBox;

/** Which nodes can take each service's tasks, and why the others cannot. */
public record PlacementTab(Selection selection) implements DetailTab {

  @Override
  public boolean appliesTo(Subject subject) {
    return !SwarmLooks.services(subject).isEmpty();
  }

  @Override
  public List<Node> page(Subject subject) {
    return SwarmLooks.services(subject).stream()
        .sorted(Comparator.comparing(part -> placement(part).fits()))
        .map(this::card)
        .toList();
  }

  private Node card(Subject.OfService part) {
    HBox heading =
        Controls.row(
            Controls.link(part.name(), Look.typeOf(part).icon(), () -> selection.select(part)),
            new Spacer(),
            Controls.styled(SwarmLooks.of(placement(part)).badge(), "small-print"));
    return SwarmLooks.card(heading, List.of(new PlacementMatrix(placement(part))));
  }

  private static PlacementReport placement(Subject.OfService part) {
    return Objects.requireNonNull(part.service().swarm()).placement();
  }
}
