package dev.driftline.app.ui.updates;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.setup.Sheet;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.feature.updates.Preview;
import dev.driftline.fleet.updates.Upgrade;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;

/** What the new images change, and the lines that would be written. */
record PreviewPanel(UpgradeViewModel model, FleetViewModel fleet, Supplier<Sheet> sheets) {
  Node of(UpgradeViewModel.Draft draft) {
    VBox page = Controls.styled(new VBox(), "page");
    Button cancel = Controls.button("Cancel", null, model::dismiss);
    HBox buttons = Controls.styled(new HBox(cancel, new Spacer()), "plan-footer");
    String summary =
        draft.busy() ? "Reading the files and the registries…" : "Nothing has changed.";
    if (!draft.failure().isEmpty()) {
      page.getChildren().add(Callout.failure("This cannot be upgraded", draft.failure()));
    }
    Upgrade upgrade = draft.upgrade();
    if (upgrade != null) {
      summary =
          fleet.isRecorded()
              ? "A recorded fleet cannot be changed."
              : "Nothing is pulled yet, and no host changes until you apply the plan.";
      fill(page, upgrade);
      if (upgrade.inPlace() != null || !upgrade.toSync().isEmpty()) {
        String text =
            upgrade.inPlace() == null
                ? "Plan"
                : (upgrade.toSync().isEmpty() ? "Write" : "Write and plan");
        Button next =
            Controls.withId(
                "write-upgrade",
                Controls.button(
                    text, Feather.ARROW_RIGHT, () -> model.write(upgrade), Styles.ACCENT));
        next.setDisable(draft.busy() || fleet.isRecorded());
        cancel.setDisable(draft.busy());
        buttons.getChildren().add(next);
      }
    }
    VBox heading =
        new VBox(Controls.label("Upgrade", "headline"), Controls.paragraph(summary, "muted"));
    return Controls.withId(
        "upgrade",
        new VBox(Controls.styled(heading, "detail-heading"), Controls.scrolling(page), buttons));
  }

  private void fill(VBox page, Upgrade upgrade) {
    upgrade.alike().stream()
        .sorted(
            Comparator.comparing(
                alike -> changes(alike.getFirst()).noneMatch(change -> change.risk() != null)))
        .forEach(alike -> page.getChildren().add(card(alike)));
    if (!upgrade.cautions().isEmpty()) {
      page.getChildren()
          .add(
              new Callout(
                  new Look(Feather.ALERT_TRIANGLE, "Before you write", Tone.WARNING),
                  String.join("\n", upgrade.cautions())));
    }
    SourceEdit inPlace = upgrade.inPlace();
    if (inPlace != null) {
      page.getChildren().add(lines(inPlace));
    }
    for (Upgrade.GitEdit edit : upgrade.inGit()) {
      page.getChildren()
          .add(
              lines(
                  edit.edit(),
                  new Spacer(),
                  Controls.button(
                      "Patch or commit…",
                      Feather.GIT_COMMIT,
                      () -> new GitSheet(fleet, sheets.get()).open(edit),
                      "compact")));
    }
  }

  private static Node card(List<Upgrade.Item> alike) {
    Upgrade.Item item = alike.getFirst();
    VBox body =
        Controls.styled(
            new VBox(
                Controls.paragraph(
                    item.onlyPulls() ? item.to() + ", rebuilt" : item.from() + " → " + item.to(),
                    "mono")),
            "card-footer");
    changes(item)
        .forEach(change -> {
          Label text = Controls.paragraph(change.setting() + ": " + change.text("→"), "mono");
          body.getChildren()
              .add(
                  change.risk() == null
                      ? text
                      : new Callout(
                          new Look(Feather.ALERT_TRIANGLE, "May break", Tone.DANGER),
                          change.risk(),
                          text));
        });
    Preview preview = item.preview();
    if (preview != null) {
      body.getChildren().add(Controls.paragraph(preview.summary(), "muted"));
      URI notes = preview.releaseNotes();
      if (notes != null) {
        body.getChildren()
            .add(
                Controls.explained(
                    Controls.link(
                        "Release notes on " + notes.getHost(),
                        Feather.EXTERNAL_LINK,
                        () -> browse(notes)),
                    notes.toString()));
      }
    }
    return Controls.card(Controls.row(Controls.label(Upgrade.title(alike), "title")), body);
  }

  private static Stream<Preview.Change> changes(Upgrade.Item item) {
    return Stream.ofNullable(item.preview()).flatMap(preview -> preview.changes().stream());
  }

  private Node lines(SourceEdit edit, Node... actions) {
    VBox lines = Controls.styled(new VBox(), "edit-lines");
    edit.preview().forEach(line -> lines.getChildren().add(Controls.diffLine(line)));
    HBox heading =
        Controls.row(
            Controls.label(
                fleet.shorten(edit.origin().file().toString()) + ":" + edit.origin().line(),
                "title"));
    heading.getChildren().addAll(actions);
    return Controls.card(heading, lines);
  }

  /** JavaFX opens a browser only through an application, and any will do. */
  private static void browse(URI address) {
    new Application() {
      @Override
      public void start(Stage unused) {}
    }.getHostServices().showDocument(address.toString());
  }
}
