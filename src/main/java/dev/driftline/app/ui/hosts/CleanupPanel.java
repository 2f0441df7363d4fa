package dev.driftline.app.ui.hosts;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.hosts.CleanupViewModel.Phase;
import dev.driftline.app.ui.hosts.CleanupViewModel.Step;
import dev.driftline.app.ui.kit.Badge;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.sync.StepList;
import dev.driftline.base.Amounts;
import dev.driftline.drift.apply.StepState;
import dev.driftline.feature.usage.CleanupPlan;
import java.util.List;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TitledPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The plan of a clean-up, drawn as that of a sync. */
final class CleanupPanel extends VBox {
  private final CleanupViewModel model;
  private final HBox heading = Controls.styled(new HBox(), "plan-heading");
  private final VBox body = Controls.styled(new VBox(), "plan-body");
  private final HBox buttons = Controls.row();
  private final Label totals = Controls.label("", "muted");

  CleanupPanel(CleanupViewModel model) {
    this.model = model;
    setId("cleanup");
    getStyleClass().add("plan-panel");
    getChildren()
        .addAll(
            heading,
            Controls.scrolling(body),
            Controls.styled(
                new HBox(
                    Controls.label("Volumes, containers and logs are never removed", "muted"),
                    new Spacer(),
                    buttons),
                "plan-footer"));
    Controls.onKey(this, KeyCode.ESCAPE, model::dismiss);
    model.phase().subscribe(this::show);
  }

  private void show(Phase phase) {
    if (buttons.isFocusWithin()) {
      requestFocus(); // or a second key press would land on whichever button comes next
    }
    totals.setText("");
    heading
        .getChildren()
        .setAll(Controls.label("Clean up " + model.host(), "title"), totals, new Spacer());
    body.getChildren().clear();
    buttons.getChildren().clear();
    switch (phase) {
      case CLOSED -> {}
      case PLANNING -> {
        body.getChildren()
            .add(
                new Look(
                        Feather.LOADER,
                        "Reading the stacks, their backups and the history…",
                        Tone.NEUTRAL)
                    .badge());
        buttons.getChildren().add(Controls.button("Cancel", null, model::dismiss));
      }
      case REVIEW -> review(model.plan().orElseThrow());
      case RUNNING -> {
        body.getChildren().add(steps(true));
        buttons
            .getChildren()
            .addAll(
                Controls.button("Skip the rest", Feather.STOP_CIRCLE, model::cancel),
                Controls.label("Applying…", "muted", "applying"));
      }
      case ENDED -> {
        body.getChildren().addAll(outcome(), steps(true));
        buttons
            .getChildren()
            .addAll(
                Controls.button("Close", null, model::dismiss),
                Controls.button("Plan again", Feather.REFRESH_CW, () -> model.plan(model.host())));
      }
    }
  }

  private void review(CleanupPlan plan) {
    heading
        .getChildren()
        .add(Controls.label(model.obstacle().orElse("Nothing changes until you apply"), "muted"));
    plan.cautions()
        .forEach(caution ->
            body.getChildren()
                .add(
                    new Callout(
                        new Look(Feather.ALERT_TRIANGLE, "Caution", Tone.WARNING), caution)));
    body.getChildren()
        .add(
            model.steps().isEmpty()
                ? new Look(Feather.CHECK_CIRCLE, "Nothing to remove", Tone.SUCCESS).badge()
                : steps(false));
    if (!plan.spared().isEmpty()) {
      GridPane spared = Controls.styled(new GridPane(), "steps", "lines");
      plan.spared()
          .forEach(image ->
              addRow(
                  spared,
                  new Look(Feather.SHIELD, "Stays", Tone.NEUTRAL).badge(),
                  image.target(),
                  image.bytes(),
                  Controls.paragraph(image.reason(), "muted")));
      TitledPane folded =
          Controls.styled(
              new TitledPane("Spared: " + Amounts.count(plan.spared().size(), "image"), spared),
              "folded");
      folded.setAnimated(false);
      folded.setExpanded(model.steps().isEmpty());
      body.getChildren().add(folded);
    }
    buttons
        .getChildren()
        .add(Controls.button(model.steps().isEmpty() ? "Close" : "Cancel", null, model::dismiss));
    if (!model.steps().isEmpty()) {
      buttons.getChildren().add(apply());
    }
  }

  private Button apply() {
    Button apply =
        Controls.withId(
            "apply-cleanup", Controls.button("", Feather.PLAY, model::apply, Styles.ACCENT));
    Runnable update =
        () -> {
          List<Step> chosen = model.chosen();
          totals.setText("frees about " + bytes(chosen));
          apply.setText("Apply " + Amounts.count(chosen.size(), "step"));
          apply
              .disableProperty()
              .bind(
                  model
                      .busy()
                      .map(busy -> busy || chosen.isEmpty() || model.obstacle().isPresent()));
        };
    model.steps().forEach(step -> step.chosen().subscribe(update));
    update.run();
    return apply;
  }

  private Node outcome() {
    if (!model.failure().isEmpty()) {
      return Callout.failure("Not cleaned up", model.failure());
    }
    List<Step> done =
        model.steps().stream().filter(step -> step.state().get() == StepState.DONE).toList();
    boolean all = done.size() == model.steps().size();
    return new Look(
            all ? Feather.CHECK_CIRCLE : Feather.ALERT_TRIANGLE,
            (all
                    ? "Done"
                    : done.size() + " of " + Amounts.count(model.steps().size(), "step") + " done")
                + ": about "
                + bytes(done)
                + " freed",
            all ? Tone.SUCCESS : Tone.WARNING)
        .badge();
  }

  private GridPane steps(boolean started) {
    GridPane grid = Controls.styled(new GridPane(), "steps");
    for (Step step : model.steps()) {
      Badge state = new Badge();
      step.state().subscribe(now -> state.show(StepList.look(now)));
      CheckBox choice = Controls.rigid(new CheckBox("Remove"));
      choice.setAccessibleText("Remove " + step.removal().target());
      choice.selectedProperty().bindBidirectional(step.chosen());
      Label why = Controls.paragraph("", "muted");
      why.textProperty().bind(step.detail());
      addRow(grid, started ? state : choice, step.removal().target(), step.removal().bytes(), why);
    }
    return grid;
  }

  private static void addRow(GridPane grid, Node action, String target, long bytes, Label why) {
    Label size = Controls.rigid(Controls.label(Amounts.roughBytes(bytes)));
    GridPane.setHalignment(size, HPos.RIGHT);
    grid.addRow(
        grid.getRowCount(), action, Controls.paragraph(target, "mono", "target"), size, why);
  }

  private static String bytes(List<Step> steps) {
    return Amounts.roughBytes(steps.stream().mapToLong(step -> step.removal().bytes()).sum());
  }
}
