package dev.driftline.ui.detail;

import dev.driftline.report.Health;
import dev.driftline.report.SyncState;
import dev.driftline.ui.kit.Controls;
import dev.driftline.ui.kit.EmptyState;
import dev.driftline.ui.kit.Look;
import dev.driftline.ui.kit.Tone;
import dev.driftline.ui.state.FleetViewModel;
import dev.driftline.ui.state.Subject;
import dev.driftline.ui.state.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What the pane shows while nothing is selected: the stacks that need attention. */
final class Landing extends VBox {
  Landing(DetailViewModel model) {
    FleetViewModel fleet = model.fleet();
    Runnable update =
        () -> {
          Node next = page(model);
          if (next instanceof ScrollPane fresh
              && !getChildren().isEmpty()
              && getChildren().getFirst() instanceof ScrollPane shown) {
            shown.setContent(fresh.getContent()); // which keeps its position
          } else {
            getChildren().setAll(next);
          }
        };
    fleet.hosts().subscribe(hosts -> update.run());
    fleet.reading().subscribe(reading -> update.run());
  }

  private static Node page(DetailViewModel model) {
    List<Subject> pressing =
        model.fleet().hosts().getValue().stream()
            .map(Subject.OfHost::new)
            .flatMap(host ->
                host.host().error().isPresent()
                    ? Stream.<Subject>of(host)
                    : host.children().stream().filter(Landing::needsAttention))
            .toList();
    if (pressing.isEmpty()) {
      EmptyState calm = calm(model.fleet());
      VBox.setVgrow(calm, Priority.ALWAYS);
      return calm;
    }
    VBox page =
        Controls.styled(
            new VBox(
                Controls.label("Needs attention", "headline"),
                Controls.paragraph(
                    "Select a row to see desired beside actual, field by field.", "muted")),
            "page");
    pressing.forEach(subject ->
        page.getChildren()
            .add(new SubjectLine(subject, String.join(" / ", subject.path()), model.selection())));
    return Controls.scrolling(page);
  }

  private static boolean needsAttention(Subject stack) {
    return (stack.sync() != SyncState.IN_SYNC && stack.sync() != SyncState.UNMANAGED)
        || stack.health().equals(Optional.of(Health.DEGRADED));
  }

  private static EmptyState calm(FleetViewModel fleet) {
    if (fleet.hosts().getValue().stream().anyMatch(host -> host.report() == null)) {
      return new EmptyState(
          new Look(Feather.LOADER, "Reading the hosts…", Tone.NEUTRAL),
          "Each appears as it answers.");
    }
    long declared = fleet.stacks().stream().filter(stack -> stack.source() != null).count();
    return declared == 0
        ? new EmptyState(
            new Look(Feather.COLUMNS, "Nothing to compare yet", Tone.NEUTRAL),
            "Declare a stack in driftline.yaml to see its compose files beside what runs.")
        : new EmptyState(
            new Look(Feather.CHECK_CIRCLE, "Everything is in sync", Tone.SUCCESS),
            "No drift in "
                + Words.count(declared, "stack")
                + ". Select a row to see what was compared.");
  }
}
