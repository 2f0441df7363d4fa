package dev.driftline.app.ui.resolve;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.setup.Sheet;
import dev.driftline.base.StackId;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.feature.keep.Difference;
import dev.driftline.fleet.Fleet;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.kordamp.ikonli.feather.Feather;

/** Shows the edit that would keep a live value, and then writes it or saves it as a patch. */
record KeepSheet(ResolutionsModel model, Sheet sheet) {
  void open(StackId stack, String field) {
    String title =
        field.equals(Difference.ALL) ? "Write what runs into the files" : "Keep " + field;
    Fleet fleet = model.open();
    sheet.show(
        title,
        List.of(
            Controls.paragraph(
                "What runs on "
                    + stack.host()
                    + " is written back into the files. Nothing restarts.")));
    sheet.attempt(
        "Checking the edit against the host…",
        () -> fleet.draftKeeping(stack, field),
        keeping -> {
          if (sheet.isOpen()) {
            preview(title, keeping);
          }
        });
  }

  private void preview(String title, SourceEdit keeping) {
    boolean patch = keeping.patch().isPresent();
    VBox lines = new VBox();
    keeping.preview().forEach(line -> lines.getChildren().add(Controls.diffLine(line)));
    Node edit = Controls.styled(Controls.scrolling(lines), "file-preview");
    List<Node> body =
        new ArrayList<>(
            List.of(
                Controls.paragraph(
                    "This edit brings what it changes in sync, and touches nothing else. "
                        + (patch
                            ? "The file is in a git source, so you get a patch to commit."
                            : "Nothing restarts.")),
                Sheet.field(
                    patch
                        ? keeping.origin().toString()
                        : model.fleet().shorten(keeping.origin().file().toString())
                            + ":"
                            + keeping.origin().line(),
                    edit)));
    if (!keeping.cautions().isEmpty()) {
      body.add(
          new Callout(
              new Look(Feather.ALERT_TRIANGLE, "Before you write", Tone.WARNING),
              String.join("\n", keeping.cautions())));
    }
    sheet.show(
        title,
        body,
        patch
            ? Controls.button("Save the patch…", null, () -> save(keeping, edit), Styles.ACCENT)
            : WriteButton.of("Write", sheet, model, () -> keeping::write));
  }

  private void save(SourceEdit keeping, Node inWindow) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle("Save the patch");
    chooser.setInitialFileName("keep.patch");
    File chosen = chooser.showSaveDialog(inWindow.getScene().getWindow());
    if (chosen != null) {
      sheet.attempt(
          "Writing…",
          () -> {
            keeping.savePatch(chosen.toPath());
            return chosen;
          },
          saved ->
              sheet.succeed(
                  "Saved",
                  "At the top of a checkout, use '"
                      + keeping.patchCommand()
                      + "' on "
                      + saved
                      + ". Then commit and push."));
    }
  }
}
