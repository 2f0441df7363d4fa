package dev.driftline.app.ui.sync;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.Words;
import java.util.IdentityHashMap;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The plans of a batch, one below the other, which become its progress. */
public final class BatchPanel extends VBox {
  private final BatchViewModel model;
  private final Label title = Controls.label("Sync several stacks", "headline");
  private final HBox buttons = Controls.styled(new HBox(), "plan-footer");

  public BatchPanel(BatchViewModel model) {
    this.model = model;
    setId("batch");
    Label summary = Controls.withId("batch-summary", Controls.paragraph("", "muted"));
    summary.textProperty().bind(model.summary());
    VBox cards = Controls.styled(new VBox(), "page");
    IdentityHashMap<BatchEntry, Node> drawn = new IdentityHashMap<>();
    model
        .entries()
        .subscribe(entries -> {
          drawn.keySet().retainAll(entries);
          cards
              .getChildren()
              .setAll(
                  entries.stream()
                      .map(entry -> drawn.computeIfAbsent(entry, BatchPanel::card))
                      .toList());
        });
    model.phase().subscribe(this::offer);
    getChildren()
        .addAll(
            Controls.styled(new VBox(title, summary), "detail-heading"),
            Controls.scrolling(cards),
            buttons);
  }

  public void setTitle(String text) {
    title.setText(text);
  }

  private void offer(BatchViewModel.Phase phase) {
    if (buttons.isFocusWithin()) {
      requestFocus(); // or a second key press would land on whichever button comes next
    }
    Button apply =
        Controls.withId(
            "apply-batch",
            Controls.button(
                "Apply " + Words.count(model.count(BatchEntry.State.QUEUED), "plan"),
                Feather.PLAY,
                model::confirm,
                Styles.ACCENT));
    apply.setDisable(!model.canConfirm());
    buttons
        .getChildren()
        .setAll(
            switch (phase) {
              case CLOSED, ENDED -> List.of(Controls.button("Close", null, model::dismiss));
              case PLANNING -> List.of(Controls.button("Cancel", null, model::dismiss));
              case REVIEW ->
                  List.of(
                      Controls.button("Cancel", null, model::dismiss),
                      new Spacer(),
                      new TimingMenu(model.sync().timing()),
                      apply);
              case RUNNING ->
                  List.of(Controls.button("Cancel all", Feather.STOP_CIRCLE, model::cancel));
            });
  }

  private static Node card(BatchEntry entry) {
    VBox body = Controls.styled(new VBox(), "card-footer");
    if (!entry.message().isEmpty()) {
      body.getChildren().add(Controls.paragraph(entry.message()));
    }
    SyncRun run = entry.run();
    if (run != null) {
      body.getChildren()
          .addAll(
              entry.state() == BatchEntry.State.DONE
                  ? List.of()
                  : List.of(
                      PlanBody.lockNotice(run),
                      PlanBody.revertQuestion(run),
                      new StepList(run.steps(), true),
                      PlanBody.output(run)));
    } else if (entry.message().isEmpty()) {
      body.getChildren()
          .addAll(
              PlanBody.of(
                  new SyncPhase.Review(BatchEntry.request(entry.plan()), entry.plan()),
                  _ -> List.of()));
    }
    HBox heading =
        Controls.row(
            Controls.label(entry.plan().stack().toString(), "title"),
            new Spacer(),
            look(entry.state()).pill());
    return Controls.styled(new VBox(Controls.styled(heading, "card-heading"), body), "field-card");
  }

  private static Look look(BatchEntry.State state) {
    return switch (state) {
      case CANNOT_BE_SYNCED, FAILED -> new Look(Feather.ALERT_OCTAGON, state.label(), Tone.DANGER);
      case NOTHING_TO_DO -> new Look(Feather.MINUS, state.label(), Tone.NEUTRAL);
      case NEEDS_A_DECISION -> new Look(Feather.ALERT_TRIANGLE, state.label(), Tone.WARNING);
      case QUEUED -> new Look(Feather.CLOCK, state.label(), Tone.NEUTRAL);
      case RUNNING -> new Look(Feather.LOADER, state.label(), Tone.ACCENT);
      case DONE -> new Look(Feather.CHECK, state.label(), Tone.SUCCESS);
      case SKIPPED -> new Look(Feather.SKIP_FORWARD, state.label(), Tone.NEUTRAL);
    };
  }
}
