package dev.driftline.app.ui.updates;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.EmptyState;
import dev.driftline.app.ui.kit.Lazy;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.setup.Sheet;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.BatchPanel;
import dev.driftline.app.ui.sync.BatchViewModel;
import dev.driftline.base.Ages;
import dev.driftline.base.Amounts;
import dev.driftline.base.StackId;
import dev.driftline.feature.updates.ImageUpdates;
import dev.driftline.feature.updates.Update;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The images in use, beside the selected one, an upgrade's preview or its plans. */
public final class UpdatesView extends BorderPane {
  private final UpdatesViewModel model;
  private final UpgradeViewModel upgrade;
  private final Prompts prompts;
  private final Supplier<Sheet> sheets;
  private final UpdateTable table;
  private final BorderPane side = Controls.styled(new BorderPane(), "detail");
  private final Label status = Controls.withId("updates-status", Controls.label("", "muted"));
  private final Supplier<BatchPanel> plans;
  private final Node results;

  public UpdatesView(
      UpdatesViewModel model,
      UpgradeViewModel upgrade,
      DailyCheck daily,
      Prompts prompts,
      Threads threads) {
    this.model = model;
    this.upgrade = upgrade;
    this.prompts = prompts;
    sheets = () -> new Sheet(prompts, threads);
    plans = new Lazy<>(() -> new BatchPanel(upgrade.batch()));
    setId("updates");
    getStylesheets()
        .add(Objects.requireNonNull(UpdatesView.class.getResource("updates.css")).toExternalForm());
    table = new UpdateTable(model);
    SplitPane split = new SplitPane(table, side);
    // Plans need more room than the table does while they show.
    upgrade
        .batch()
        .phase()
        .map(phase -> phase == BatchViewModel.Phase.CLOSED ? 0.6 : 0.48)
        .subscribe(position -> split.setDividerPositions(position));
    split.setMinSize(0, 0);
    results = split;
    setTop(bar(daily));
    Stream.<ObservableValue<?>>of(
            model.rows(),
            model.checking(),
            model.failure(),
            model.fleet().hasNoImagesToCheck(),
            model.fleet().reading(),
            sceneProperty())
        .forEach(value -> value.subscribe(_ -> show()));
    Stream.<ObservableValue<?>>of(
            upgrade.draft(), upgrade.batch().phase(), upgrade.outcome(), model.failure())
        .forEach(value -> value.subscribe(_ -> showSide()));
    table
        .getSelectionModel()
        .selectedItemProperty()
        .subscribe(_ -> {
          if (upgrade.draft().getValue().isEmpty()) {
            showSide();
          }
        });
    model
        .fleet()
        .fleet()
        .when(sceneProperty().isNotNull())
        .subscribe(_ -> {
          if (model.fleet().isRecorded()) {
            model.check(); // the demo asks nobody
          }
        });
  }

  public void select(StackId stack, String service) {
    table.select(row ->
        row.uses().stream()
            .anyMatch(use -> use.stack().equals(stack) && use.service().equals(service)));
    table.scrollTo(table.getSelectionModel().getSelectedIndex());
  }

  private Node bar(DailyCheck daily) {
    Button check =
        Controls.withId(
            "check-updates", Controls.button("Check now", Feather.REFRESH_CW, model::check));
    check
        .disableProperty()
        .bind(
            model
                .checking()
                .flatMap(busy -> model.fleet().hasNoImagesToCheck().map(none -> busy || none)));
    CheckBox automatic =
        Controls.rigid(
            Controls.explained(
                new CheckBox("Daily"),
                "Check once a day while this window is open. Nothing is upgraded unattended."));
    automatic.selectedProperty().bindBidirectional(daily.on());
    Button undo =
        Controls.shownWhen(
            upgrade.canUndo(), Controls.button("Undo…", Feather.ROTATE_CCW, this::askToUndo));
    undo.disableProperty().bind(model.fleet().pinned());
    Button ticked =
        Controls.withId(
            "upgrade-ticked",
            Controls.button("", Feather.ARROW_UP_CIRCLE, () -> upgrade.preview(model.ticked())));
    ticked
        .textProperty()
        .bind(
            model
                .ticks()
                .map(ticks ->
                    ticks.isEmpty()
                        ? "Upgrade ticked…"
                        : "Upgrade ticked (" + ticks.size() + ")…"));
    ticked
        .disableProperty()
        .bind(
            model
                .ticks()
                .flatMap(
                    ticks -> model.fleet().pinned().map(syncing -> syncing || ticks.isEmpty())));
    return Controls.styled(
        new HBox(check, automatic, status, new Spacer(), undo, ticked), "filter-bar");
  }

  private void askToUndo() {
    CheckBox data = new CheckBox("Also restore the data from before the upgrade");
    prompts.ask(
        "Undo the last upgrade",
        "You get a plan that returns each stack to what it ran before. Once that has run, the files get their old tags back. Restoring the data discards what was written since, after a backup of it. Swarm stacks have no backup.",
        data,
        "Cancel",
        new Prompts.Answer("Plan the undo", () -> upgrade.undo(data.isSelected()), Styles.ACCENT));
  }

  private void show() {
    List<ImageUpdates> rows = model.rows().getValue();
    Function<Update.State, Long> count =
        state -> rows.stream().filter(row -> row.first().state() == state).count();
    String found =
        model.kept().stream()
            .map(Update::checkedAt)
            .min(Comparator.naturalOrder())
            .map(oldest ->
                "%d of %s can be updated%s. Checked %s."
                    .formatted(
                        count.apply(Update.State.AVAILABLE),
                        Amounts.count(rows.size(), "image"),
                        count.apply(Update.State.UNKNOWN) == 0
                            ? ""
                            : ", " + count.apply(Update.State.UNKNOWN) + " unknown",
                        Ages.since(oldest)))
            .orElse("");
    status.setText(model.checking().getValue() ? "Asking the registries…" : found);
    if (!rows.isEmpty()) {
      setCenter(results);
    } else if (model.checking().getValue()) {
      setCenter(
          new EmptyState(new Look(Feather.LOADER, "Asking the registries…", Tone.NEUTRAL), ""));
    } else if (!model.failure().getValue().isEmpty()) {
      setCenter(
          new EmptyState(
              new Look(Feather.ALERT_OCTAGON, "The check failed", Tone.DANGER),
              model.failure().getValue()));
    } else {
      setCenter(
          new EmptyState(
              new Look(Feather.ARROW_UP_CIRCLE, "No results yet", Tone.NEUTRAL),
              "Check now asks each registry for newer versions of the images that your stacks pull. It uses your Docker logins, and pulls nothing."));
    }
  }

  private void showSide() {
    VBox notes = Controls.withId("upgrade-notes", new VBox());
    if (!model.failure().getValue().isEmpty()) {
      notes.getChildren().add(Callout.failure("That did not work", model.failure().getValue()));
    }
    if (!upgrade.outcome().getValue().isEmpty()) {
      notes
          .getChildren()
          .add(
              new Callout(
                  new Look(Feather.FILE_TEXT, "Files", Tone.NEUTRAL),
                  upgrade.outcome().getValue()));
    }
    BatchViewModel.Phase phase = upgrade.batch().phase().getValue();
    if (phase == BatchViewModel.Phase.REVIEW && upgrade.lacksBackup()) {
      notes
          .getChildren()
          .add(
              new Callout(
                  new Look(Feather.ARCHIVE, "No backup", Tone.WARNING),
                  "Some data cannot be backed up, so its service waits.",
                  Controls.button(
                      "Go on without, once", null, upgrade::acceptNoBackup, "compact")));
    }
    side.setTop(notes.getChildren().isEmpty() ? null : notes);
    ImageUpdates selected = table.getSelectionModel().getSelectedItem();
    if (upgrade.draft().getValue().isPresent()) {
      side.setCenter(
          new PreviewPanel(upgrade, model.fleet(), sheets)
              .of(upgrade.draft().getValue().orElseThrow()));
    } else if (phase != BatchViewModel.Phase.CLOSED) {
      plans.get().setTitle(upgrade.isUndoing() ? "Undo the upgrade" : "Deploy the upgrade");
      side.setCenter(plans.get());
    } else {
      side.setCenter(
          selected == null ? null : new UpdateDetail(model, upgrade, sheets).of(selected));
    }
  }
}
