package dev.driftline.app.ui.detail;

import atlantafx.base.controls.Spacer;
import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.Progress;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.setup.Sheet;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.base.Ages;
import dev.driftline.base.Amounts;
import dev.driftline.base.StackId;
import dev.driftline.drift.plan.Goal;
import dev.driftline.fleet.Fleet;
import dev.driftline.mode.Modes;
import java.io.File;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A stack's backups on its host. */
final class BackupsTab implements DetailTab {
  private final DetailViewModel model;
  private final Prompts prompts;
  private final VBox cards = Controls.styled(new VBox(), "backups");
  private @Nullable StackId shown;

  BackupsTab(DetailViewModel model, Prompts prompts) {
    this.model = model;
    this.prompts = prompts;
    // A backup changes no verdict, so the page is not asked for again.
    model
        .fleet()
        .reading()
        .subscribe((_, reading) -> {
          if (!reading && cards.getScene() != null) {
            read();
          }
        });
  }

  @Override
  public boolean appliesTo(Subject subject) {
    return model
        .parking()
        .stackOf(subject)
        .filter(stack -> Modes.of(stack).makesContainers())
        .isPresent();
  }

  @Override
  public List<Node> page(Subject subject) {
    StackId stack = ((Subject.OfStack) subject).stack().id();
    if (!stack.equals(shown)) {
      cards.getChildren().clear();
    }
    shown = stack;
    read();
    Label limit =
        Controls.paragraph(
            "Restore points on the same disk as the data. Export one to get it off "
                + stack.host()
                + ".",
            "muted");
    return List.of(
        Controls.row(
            limit,
            new Spacer(),
            button(
                "Back up now…",
                Feather.ARCHIVE,
                () -> model.parking().plan(stack, new Goal.BackedUp(false)))),
        cards);
  }

  private void read() {
    StackId stack = shown;
    Fleet fleet = model.fleet().fleet().getValue();
    if (stack != null && fleet != null) {
      Consumer<List<Node>> show =
          nodes -> {
            if (stack.equals(shown)) {
              cards.getChildren().setAll(nodes);
            }
          };
      model
          .threads()
          .run(
              () -> fleet.backups().list(stack),
              backups ->
                  show.accept(
                      backups.isEmpty()
                          ? List.of(
                              new Callout(
                                  new Look(Feather.ARCHIVE, "No backup yet", Tone.NEUTRAL),
                                  "A sync makes one before a new image, a hook or a job gets at the stack's data."))
                          : backups.stream().map(backup -> card(fleet, stack, backup)).toList()),
              error ->
                  show.accept(
                      List.of(
                          Callout.failure("The backups could not be listed", error.getMessage()))));
    }
  }

  private Node card(Fleet fleet, StackId stack, Backup backup) {
    HBox heading =
        Controls.row(
            Controls.rigid(Controls.label(Ages.localTime(backup.at()), "card-title")),
            Controls.label(backup.occasion(), "muted"),
            new Spacer(),
            Controls.rigid(Controls.label(Amounts.roughBytes(backup.bytes()))));
    VBox body = Controls.styled(new VBox(), "card-footer");
    backup
        .contents()
        .forEach(part ->
            body.getChildren()
                .add(
                    Controls.row(
                        Controls.paragraph(part.describe()),
                        new Spacer(),
                        Controls.rigid(
                            Controls.label(Amounts.roughBytes(part.bytes()), "muted")))));
    body.getChildren()
        .add(
            Controls.row(
                Controls.paragraph(backup.id(), "muted", "small-print"),
                new Spacer(),
                button("Export…", Feather.DOWNLOAD, () -> export(fleet, stack, backup)),
                button(
                    "Restore…",
                    Feather.ROTATE_CCW,
                    () -> model.parking().plan(stack, new Goal.Restored(backup.id(), null)))));
    return Controls.card(heading, body);
  }

  private void export(Fleet fleet, StackId stack, Backup backup) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle("Export the backup");
    chooser.setInitialFileName(stack.name() + "-" + backup.id() + ".tar");
    File chosen = chooser.showSaveDialog(cards.getScene().getWindow());
    if (chosen == null) {
      return;
    }
    Sheet sheet = new Sheet(prompts, model.threads());
    Label written = Controls.paragraph("", "muted");
    AtomicBoolean cancelled = new AtomicBoolean();
    sheet.whenClosed(() -> cancelled.set(true));
    sheet.show("Export backup " + backup.id(), List.of(written));
    Consumer<Long> progress =
        model
            .threads()
            .newestOnly(bytes ->
                written.setText(
                    Amounts.roughBytes(bytes) + " of about " + Amounts.roughBytes(backup.bytes())));
    sheet.attempt(
        "Writing " + chosen.getName() + "…",
        () ->
            fleet
                .backups()
                .export(
                    stack,
                    backup.id(),
                    chosen.toPath(),
                    new Progress(progress::accept, cancelled::get)),
        file -> {
          sheet.close();
          model.fleet().notice().set("Exported the backup to " + file + ".");
        });
  }

  private Button button(String text, Feather icon, Runnable action) {
    Button button = Controls.button(text, icon, action, "compact");
    button.disableProperty().bind(model.fleet().pinned().when(button.sceneProperty().isNotNull()));
    return button;
  }
}
