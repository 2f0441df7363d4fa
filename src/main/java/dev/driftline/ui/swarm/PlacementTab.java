package dev.driftline.ui.swarm;

import atlantafx.base.controls.Spacer;
import dev.driftline.report.PlacementReport;
import dev.driftline.ui.detail.DetailTab;
import dev.driftline.ui.kit.Controls;
import dev.driftline.ui.kit.Look;
import dev.driftline.ui.state.Selection;
import dev.driftline.ui.state.Subject;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.layout.HBox;

/** Which nodes can take each service's tasks, and why the others cannot. */
public final class PlacementTab implements DetailTab {
  private final Selection selection;

  public PlacementTab(Selection selection) {
    this.selection = selection;
  }

  @Override
  public String title() {
    return "Placement";
  }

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
