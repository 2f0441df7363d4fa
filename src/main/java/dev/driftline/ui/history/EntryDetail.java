package dev.driftline.ui.history;

import atlantafx.base.controls.Spacer;
import dev.driftline.history.DeployedImage;
import dev.driftline.history.Entry;
import dev.driftline.ui.kit.Controls;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One entry in full, with the way back to it. */
final class EntryDetail extends VBox {
  private final HistoryViewModel model;

  EntryDetail(HistoryViewModel model) {
    this.model = model;
    setId("entry");
  }

  void show(@Nullable Entry entry) {
    getChildren().clear();
    if (entry == null) {
      return;
    }
    getChildren()
        .addAll(
            new VBox(
                Controls.paragraph("Entry " + entry.id() + ": " + entry.title(), "muted"),
                Controls.row(
                    Controls.paragraph(entry.stack().toString(), "headline"),
                    new Spacer(),
                    EntryTable.look(entry).pill())),
            Controls.paragraph(entry.message()),
            fact("When", entry.localTime()),
            fact("Who", entry.start().who()));
    Optional.ofNullable(entry.start().commit())
        .ifPresent(commit -> getChildren().add(fact("Commit", commit)));
    getChildren().addAll(wayBack(entry), Controls.label("OPERATIONS", "section-title"));
    for (Entry.Line line : entry.operations()) {
      getChildren()
          .add(
              new VBox(
                  Controls.paragraph(line.action() + " " + line.target(), "mono"),
                  Controls.paragraph(line.state() + " · " + line.reason(), "muted")));
    }
    if (!entry.images().isEmpty()) {
      getChildren().add(Controls.label("IMAGES AFTERWARDS", "section-title"));
    }
    for (DeployedImage image : entry.images()) {
      getChildren()
          .add(
              new VBox(
                  Controls.paragraph(image.service()),
                  Controls.paragraph(image.exact(), "mono", "muted")));
    }
  }

  private Node wayBack(Entry entry) {
    if (!entry.restorable()) {
      return Controls.paragraph(
          "There is no rolling back to this entry: it did not leave every service running as its files declared.",
          "muted");
    }
    Button button =
        Controls.withId(
            "rollback",
            Controls.button(
                "Roll back to this…", Feather.ROTATE_CCW, () -> model.rollBackTo(entry)));
    button.disableProperty().bind(model.fleet().pinned());
    return Controls.explained(
        button, "Plan a return to this configuration and these images. Data is not restored.");
  }

  private static Node fact(String name, String value) {
    return new HBox(Controls.label(name, "side-name"), Controls.paragraph(value));
  }
}
