package dev.driftline.app.ui.detail;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.Selection;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.report.Owner;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Who manages each container, network and volume, and on what evidence. */
record OwnersTab(Selection selection) implements DetailTab {

  @Override
  public boolean appliesTo(Subject subject) {
    return subject instanceof Subject.InStack
        && subject.withDescendants().anyMatch(part -> ownerOf(part).isPresent());
  }

  @Override
  public List<Node> page(Subject subject) {
    return subject
        .withDescendants()
        .flatMap(part -> ownerOf(part).map(owner -> card(part, owner)).stream())
        .toList();
  }

  static Optional<Owner> ownerOf(Subject subject) {
    return switch (subject) {
      case Subject.OfContainer part -> Optional.of(part.container().owner());
      case Subject.OfResource part -> Optional.ofNullable(part.resource().owner());
      case Subject.OfHost _, Subject.OfStack _, Subject.OfService _ -> Optional.empty();
    };
  }

  private Node card(Subject part, Owner owner) {
    HBox heading =
        Controls.row(
            Controls.link(part.name(), Look.typeOf(part).icon(), () -> selection.select(part)),
            new Spacer());
    if (owner.foreign()) {
      heading.getChildren().add(new Look(Feather.SHIELD, "Other owner", Tone.WARNING).pill());
    }
    Facts facts = new Facts().add("Owner", owner.name()).add("Evidence", owner.evidence());
    return Controls.card(heading, Controls.styled(facts, "card-footer"));
  }
}
