package dev.driftline.app.ui.sync;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.Words;
import dev.driftline.app.ui.swarm.PlacementMatrix;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What the plan panel says in each phase, below its heading. */
public final class PlanBody {
  private PlanBody() {}

  /** {@code decisions} gives the buttons for a difference that is left alone. */
  static List<Node> of(SyncPhase phase, Function<Finding, List<Node>> decisions) {
    return switch (phase) {
      case SyncPhase.Planning _ ->
          List.of(Controls.label("Reading the host and the files…", "muted"));
      case SyncPhase.NoPlan failed ->
          List.of(Callout.failure("No plan could be made", failed.why()));
      case SyncPhase.Review review -> review(review.plan(), decisions);
      case SyncPhase.Running running ->
          List.of(new StepList(running.run().steps(), true), output(running.run()));
      case SyncPhase.Ended ended ->
          List.of(outcome(ended), new StepList(ended.run().steps(), true), output(ended.run()));
    };
  }

  /** For a plan that cannot be applied as it stands, such as that of an unsaved edit. */
  public static List<Node> preview(Plan plan) {
    return review(plan, _ -> List.of());
  }

  static Node lockNotice(SyncRun run) {
    StackPane holder = Controls.styled(new StackPane(), "question");
    Look look = new Look(Feather.LOCK, "Waiting for another sync's lock", Tone.WARNING);
    run.obstacle().subscribe(why -> holder.getChildren().setAll(new Callout(look, why)));
    return Controls.shownWhen(run.obstacle().map(why -> !why.isEmpty()), holder);
  }

  /** Stays in view however far the steps are scrolled, as the sync waits for it. */
  static Node revertQuestion(SyncRun run) {
    StackPane holder = Controls.styled(new StackPane(), "question");
    run.question()
        .subscribe(question ->
            holder
                .getChildren()
                .setAll(
                    new Callout(
                        new Look(
                            Feather.HELP_CIRCLE,
                            "The replacement did not go through. The sync waits for your answer.",
                            Tone.DANGER),
                        question,
                        Controls.row(
                            Controls.button(
                                "Go back to the old container",
                                Feather.ROTATE_CCW,
                                () -> run.answerRevert(true),
                                Styles.ACCENT),
                            Controls.button(
                                "Leave it as it is", null, () -> run.answerRevert(false))))));
    return Controls.shownWhen(run.question().map(question -> !question.isEmpty()), holder);
  }

  private static List<Node> review(Plan plan, Function<Finding, List<Node>> decisions) {
    List<Node> parts = new ArrayList<>();
    if (!plan.operations().isEmpty()) {
      parts.add(new StepList(Step.of(plan), false));
    } else if (plan.leftAlone().isEmpty()) {
      parts.add(
          new Look(
                  Feather.CHECK_CIRCLE,
                  "Nothing to do: "
                      + switch (plan.options().goal()) {
                        case Goal.Declared _ -> Words.matching(plan.before());
                        case Goal.BackedUp _ -> "the stack has no data to back up.";
                        default -> "the stack is already in that state.";
                      },
                  Tone.SUCCESS)
              .badge());
    } else {
      parts.add(Controls.label("This plan changes nothing.", "muted"));
    }
    plan.before()
        .held()
        .forEach(field ->
            parts.add(
                remark(
                    new Look(Feather.LOCK, "Held", Tone.ACCENT),
                    field + " differs from the files, and stays as it is.")));
    plan.cautions()
        .forEach(caution ->
            parts.add(remark(new Look(Feather.ALERT_TRIANGLE, "Caution", Tone.WARNING), caution)));
    int asked = 0;
    for (Finding finding : plan.leftAlone()) {
      List<Node> buttons = decisions.apply(finding);
      HBox line =
          remark(
              buttons.isEmpty()
                  ? new Look(Feather.SLASH, "Left alone", Tone.NEUTRAL)
                  : new Look(Feather.HELP_CIRCLE, "Your decision", Tone.WARNING),
              describe(finding));
      line.getChildren().add(new Spacer());
      line.getChildren().addAll(buttons);
      // What asks for an answer comes first, as a long plan would scroll it out of sight.
      parts.add(buttons.isEmpty() ? parts.size() : asked++, line);
    }
    parts.addAll(PlacementMatrix.of(plan));
    return parts;
  }

  private static String describe(Finding finding) {
    String service = finding.service();
    return service == null || finding.message().contains(service)
        ? finding.message()
        : service + ": " + finding.message();
  }

  private static HBox remark(Look look, String text) {
    // As wide as the steps' first column, or wider if its word needs that.
    VBox lead =
        new VBox(Controls.rigid(look.badge()), Controls.styled(new Region(), "column-width"));
    return Controls.styled(
        new HBox(lead, Controls.paragraph(text)), "remark", look.tone().styleClass());
  }

  private static Node outcome(SyncPhase.Ended ended) {
    Look look =
        ended.succeeded()
            ? new Look(Feather.CHECK_CIRCLE, "Finished", Tone.SUCCESS)
            : new Look(
                Feather.ALERT_OCTAGON,
                ended.request().goal() instanceof Goal.Declared ? "Not in sync" : "Not done",
                Tone.DANGER);
    return Controls.withId("outcome", remark(look, ended.message()));
  }

  static Node output(SyncRun run) {
    TextArea area = Controls.styled(new TextArea(), "mono");
    area.setEditable(false);
    area.setPrefRowCount(6);
    area.setAccessibleText("Output of builds and hooks");
    run.printed()
        .subscribe(text -> {
          area.setText(text);
          area.end();
        });
    return Controls.shownWhen(run.printed().map(text -> !text.isEmpty()), area);
  }
}
