package dev.driftline.app.ui.sync;

import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.base.Shown;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.FieldChange;
import dev.driftline.drift.plan.Operation;
import java.util.List;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A plan's lines. Once it runs, each shows how far it has come. */
public final class StepList extends GridPane {
  private static final int LONGEST_VALUE = 300;

  StepList(List<Step> steps, boolean started) {
    getStyleClass().add("steps");
    for (Step step : steps) {
      Operation operation = step.operation();
      int row = getRowCount();
      if (started) {
        StackPane state = Controls.styled(new StackPane(), "step-state");
        step.state().subscribe(now -> state.getChildren().setAll(look(now).badge()));
        addRow(row, state);
      }
      Label why = Controls.paragraph("", "muted");
      why.textProperty()
          .bind(step.detail().map(detail -> detail.isEmpty() ? operation.reason() : detail));
      addRow(
          row,
          look(operation.action()).badge(),
          Controls.rigid(Controls.label(operation.target(), "mono")),
          why);
      if (!started) {
        step.changes().forEach(change -> add(change(change), 1, getRowCount(), 2, 1));
      }
    }
    getChildren().forEach(cell -> setValignment(cell, VPos.TOP));
  }

  private static Node change(FieldChange change) {
    return Controls.styled(
        new TextFlow(
            Controls.styled(new Text(change.field() + "  "), "name"),
            value(change.from(), "from"),
            Controls.styled(new Text("  →  "), "name"),
            value(change.to(), "to")),
        "change");
  }

  private static Text value(@Nullable Shown value, String side) {
    String text = value == null ? "not set" : (value.text().isEmpty() ? "empty" : value.text());
    return Controls.styled(
        new Text(text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "…" : text),
        value == null || value.text().isEmpty() ? "name" : side);
  }

  private static Look look(Action action) {
    return switch (action) {
      case PULL -> new Look(Feather.DOWNLOAD, action.label(), Tone.ACCENT);
      case RUN -> new Look(Feather.TERMINAL, action.label(), Tone.ACCENT);
      case DELIVER -> new Look(Feather.UPLOAD, action.label(), Tone.WARNING);
      case BACKUP -> new Look(Feather.ARCHIVE, action.label(), Tone.ACCENT);
      case RESTORE -> new Look(Feather.ROTATE_CCW, action.label(), Tone.WARNING);
      case BUILD -> new Look(Feather.TOOL, action.label(), Tone.ACCENT);
      case CREATE -> new Look(Feather.PLUS, action.label(), Tone.SUCCESS);
      case START -> new Look(Feather.PLAY, action.label(), Tone.SUCCESS);
      case UPDATE -> new Look(Feather.SLIDERS, action.label(), Tone.ACCENT);
      case RESTART -> new Look(Feather.ROTATE_CW, action.label(), Tone.WARNING);
      case RECREATE -> new Look(Feather.REPEAT, action.label(), Tone.WARNING);
      case STOP -> new Look(Feather.PAUSE, action.label(), Tone.WARNING);
      case REMOVE -> new Look(Feather.TRASH_2, action.label(), Tone.DANGER);
    };
  }

  public static Look look(StepState state) {
    return switch (state) {
      case QUEUED -> new Look(Feather.CLOCK, state.label(), Tone.NEUTRAL);
      case RUNNING -> new Look(Feather.LOADER, state.label(), Tone.ACCENT);
      case DONE -> new Look(Feather.CHECK, state.label(), Tone.SUCCESS);
      case FAILED -> new Look(Feather.X_CIRCLE, state.label(), Tone.DANGER);
      case REVERTED -> new Look(Feather.ROTATE_CCW, state.label(), Tone.WARNING);
      case SKIPPED -> new Look(Feather.SKIP_FORWARD, state.label(), Tone.NEUTRAL);
    };
  }
}
