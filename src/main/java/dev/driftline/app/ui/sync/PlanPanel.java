package dev.driftline.app.ui.sync;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.state.Words;
import dev.driftline.base.Computer;
import dev.driftline.desired.edit.Exemptions;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The plan below the tree: its heading, its lines, its options and its buttons. */
public final class PlanPanel extends VBox {
  private final SyncViewModel model;
  private final HBox heading = Controls.styled(new HBox(), "plan-heading");
  private final VBox question = new VBox();
  private final VBox body = Controls.styled(new VBox(), "plan-body");
  private final Map<PlanChoice, CheckBox> choices = new LinkedHashMap<>();
  private final HBox options = Controls.styled(new HBox(), "options");
  private final HBox buttons = Controls.row();

  private final Computer computer;

  public PlanPanel(SyncViewModel model, Computer computer) {
    this.computer = computer;
    this.model = model;
    setId("plan");
    getStyleClass().add("plan-panel");
    for (PlanChoice choice : PlanChoice.values()) {
      CheckBox box = Controls.explained(new CheckBox(choice.title()), choice.help());
      box.setOnAction(event -> model.choose(choice, box.isSelected()));
      choices.put(choice, box);
    }
    getChildren()
        .addAll(
            heading,
            question,
            Controls.scrolling(body),
            Controls.styled(new HBox(options, new Spacer(), buttons), "plan-footer"));
    model.phase().subscribe(phase -> phase.ifPresent(this::show));
  }

  private void show(SyncPhase phase) {
    if (buttons.isFocusWithin()) {
      requestFocus(); // or a second key press would land on whichever button comes next
    }
    heading.getChildren().setAll(Controls.label(phase.request().title(), "title"));
    question.getChildren().clear();
    body.getChildren().setAll(PlanBody.of(phase, finding -> decisions(phase.request(), finding)));
    choices.forEach((choice, box) -> box.setSelected(phase.request().choices().contains(choice)));
    options.setDisable(phase instanceof SyncPhase.Running || phase instanceof SyncPhase.Ended);
    switch (phase) {
      case SyncPhase.Planning _ -> buttons.getChildren().setAll(close("Cancel"), apply("Apply"));
      case SyncPhase.NoPlan _ -> buttons.getChildren().setAll(close("Close"), again());
      case SyncPhase.Review review -> showReview(review.request(), review.plan());
      case SyncPhase.Running running -> showRunning(running);
      case SyncPhase.Ended ended ->
          buttons
              .getChildren()
              .setAll(
                  ended.succeeded() ? List.of(close("Close")) : List.of(close("Close"), again()));
    }
  }

  private List<Node> decisions(SyncRequest request, Finding finding) {
    if (finding.liftedBy() != Consent.NO_BACKUP) {
      return List.of();
    }
    String path = String.valueOf(finding.field()).substring(Consent.SKIPPABLE.length());
    return List.of(
        Controls.explained(
            Controls.button(
                "Go on without, once",
                null,
                () -> model.choose(PlanChoice.ACCEPT_NO_BACKUP, true),
                "compact"),
            PlanChoice.ACCEPT_NO_BACKUP.help()),
        Controls.explained(
            Controls.button(
                "Never back this up",
                null,
                () ->
                    model.planAfterEdit(
                        request,
                        file ->
                            new Exemptions(file, computer).skipBackup(request.stack().name(), path),
                        why -> model.fail(request, why)),
                "compact"),
            "Add " + path + " to backup.skip in the workspace file"));
  }

  private void showReview(SyncRequest request, Plan plan) {
    List<CheckBox> offered =
        choices.entrySet().stream()
            .filter(choice -> request.admits(choice.getKey()))
            .filter(choice ->
                choice.getValue().isSelected() || choice.getKey().appliesTo(plan.before()))
            .map(Map.Entry::getValue)
            .toList();
    if (!options.getChildren().equals(offered)) {
      options.getChildren().setAll(offered);
    }
    heading
        .getChildren()
        .addAll(
            Controls.label(SyncViewModel.totals(plan), "muted"),
            new Spacer(),
            Controls.label(
                model.isRecorded()
                    ? "A recorded fleet cannot be changed"
                    : (plan.before().details().isPreview()
                        ? "A preview cannot be applied"
                        : model
                            .readOnly()
                            .map(_ -> "This host is read-only")
                            .orElse("Nothing changes until you apply")),
                "muted"));
    int steps = plan.operations().size();
    buttons
        .getChildren()
        .setAll(
            steps == 0
                ? List.of(close("Close"))
                : List.of(
                    new TimingMenu(model.timing()),
                    close("Cancel"),
                    apply("Apply " + Words.count(steps, "step"))));
  }

  private void showRunning(SyncPhase.Running running) {
    SyncRun run = running.run();
    ProgressBar progress = Controls.styled(new ProgressBar(), Styles.SMALL);
    progress.setAccessibleText("Progress of the sync");
    progress.progressProperty().bind(run.progress());
    heading
        .getChildren()
        .addAll(
            Controls.label(SyncViewModel.totals(running.plan()), "muted"), new Spacer(), progress);
    question.getChildren().addAll(PlanBody.lockNotice(run), PlanBody.revertQuestion(run));
    Button stop =
        Controls.explained(
            Controls.button("", Feather.STOP_CIRCLE, run::cancel),
            "Undo what has not settled, and skip the rest");
    stop.textProperty().bind(run.cancelling().map(asked -> asked ? "Cancelling…" : "Cancel sync"));
    stop.disableProperty().bind(run.cancelling());
    // A gap where Apply was, so that a double click does not cancel what it started.
    buttons.getChildren().setAll(stop, Controls.label("Applying…", "muted", "applying"));
  }

  private Button apply(String text) {
    Button apply =
        Controls.withId(
            "apply", Controls.button(text, Feather.PLAY, model::confirm, Styles.ACCENT));
    apply.setDisable(!model.canConfirm());
    return apply;
  }

  private Button close(String text) {
    return Controls.withId("close-plan", Controls.button(text, null, model::dismiss));
  }

  private Button again() {
    return Controls.button("Plan again", Feather.REFRESH_CW, model::planAgain);
  }
}
