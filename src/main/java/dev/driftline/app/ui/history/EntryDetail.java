package dev.driftline.app.ui.history;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.base.Ages;
import dev.driftline.drift.plan.Goal;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.history.State;
import dev.driftline.feature.timeline.Change;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.Reason;
import dev.driftline.mode.api.DeployedImage;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Separator;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One event in full, and the sync behind it, with the buttons that roll back. */
final class EntryDetail extends VBox {
  private final HistoryViewModel model;

  EntryDetail(HistoryViewModel model) {
    this.model = model;
    setId("entry");
  }

  void show(@Nullable Event event) {
    getChildren().clear();
    if (event == null) {
      return;
    }
    if (event.change() != Change.SYNC) {
      addChange(event);
    }
    Optional.ofNullable(model.entryOf(event)).ifPresent(this::addSync);
  }

  private void addChange(Event event) {
    Reason reason = event.reason();
    getChildren()
        .addAll(Look.of(event.change()).pill(), Controls.paragraph(event.title(), "headline"));
    if (!reason.detail().isEmpty()) {
      getChildren().add(Controls.paragraph(reason.detail()));
    }
    getChildren()
        .add(
            fact(
                "When",
                Ages.localTime(event.at())
                    + (reason.exact() ? "" : ", or earlier while nobody watched")));
    Optional.ofNullable(event.service())
        .ifPresent(service -> getChildren().add(fact("Service", service)));
    Optional.ofNullable(reason.side())
        .ifPresent(side ->
            getChildren()
                .add(fact("Changed", side == Reason.Side.DESIRED ? "The files" : "The host")));
    if (!event.fields().isEmpty()) {
      getChildren().add(fact("Fields", String.join("\n", event.fields())));
    }
  }

  private void addSync(Entry entry) {
    if (!getChildren().isEmpty()) {
      getChildren().add(new Separator());
    }
    getChildren()
        .addAll(
            new VBox(
                Controls.paragraph("Entry " + entry.id() + ": " + entry.title(), "muted"),
                Controls.row(
                    Controls.paragraph(entry.stack().toString(), "headline"),
                    new Spacer(),
                    EventTable.look(entry).pill())),
            Controls.paragraph(entry.message()),
            fact("When", entry.localTime()),
            fact("Who", entry.start().who()));
    Optional.ofNullable(entry.start().commit())
        .ifPresent(commit -> getChildren().add(fact("Commit", commit)));
    getChildren().addAll(rollbackButtons(entry), Controls.label("OPERATIONS", "section-title"));
    for (Entry.Line line : entry.operations()) {
      getChildren()
          .add(
              new VBox(
                  Controls.paragraph(line.action() + " " + line.target(), "mono"),
                  Controls.paragraph(line.state() + " · " + line.reason(), "muted")));
    }
    State before = entry.before();
    addImages("IMAGES BEFORE", before == null ? List.of() : before.images());
    addImages("IMAGES AFTERWARDS", entry.images());
  }

  private void addImages(String title, List<DeployedImage> images) {
    if (!images.isEmpty()) {
      getChildren().add(Controls.label(title, "section-title"));
    }
    for (DeployedImage image : images) {
      getChildren()
          .add(
              new VBox(
                  Controls.paragraph(image.service()),
                  Controls.paragraph(image.exact(), "mono", "muted")));
    }
  }

  private Node rollbackButtons(Entry entry) {
    FlowPane buttons = new FlowPane(8, 8);
    if (entry.before() != null) {
      buttons
          .getChildren()
          .add(
              button(
                  "undo",
                  "Undo this…",
                  Feather.CORNER_UP_LEFT,
                  entry,
                  Goal.Rollback.undoing(entry.id()),
                  "Plan a return to what ran just before this entry, whoever deployed it."));
    }
    if (entry.restorable()) {
      buttons
          .getChildren()
          .add(
              button(
                  "rollback",
                  "Roll back to this…",
                  Feather.ROTATE_CCW,
                  entry,
                  Goal.Rollback.to(entry.id()),
                  "Plan a return to the configuration and images that this entry left."));
    }
    String whyNot =
        model.fleet().isRecorded()
            ? "A recorded fleet cannot be changed, so there is no rolling back."
            : "There is no rolling back to this entry: it did not leave every service running as its files declared.";
    return buttons.getChildren().isEmpty() ? Controls.paragraph(whyNot, "muted") : buttons;
  }

  private Node button(
      String id, String text, Feather icon, Entry entry, Goal.Rollback target, String explanation) {
    Button button =
        Controls.withId(id, Controls.button(text, icon, () -> model.rollBack(entry, target)));
    button.disableProperty().bind(model.fleet().pinned());
    return Controls.explained(button, explanation + " The plan offers to bring the data back too.");
  }

  private static Node fact(String name, String value) {
    return new HBox(Controls.label(name, "side-name"), Controls.paragraph(value));
  }
}
