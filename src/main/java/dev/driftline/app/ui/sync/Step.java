package dev.driftline.app.ui.sync;

import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.plan.FieldChange;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** One line of a plan, which becomes a line of its progress. */
public final class Step {
  private final Operation operation;
  private final ObjectProperty<StepState> state = new SimpleObjectProperty<>(StepState.QUEUED);
  private final StringProperty detail = new SimpleStringProperty("");

  private final List<FieldChange> changes;

  private Step(Operation operation, List<FieldChange> changes) {
    this.operation = operation;
    this.changes = changes;
  }

  static List<Step> of(Plan plan) {
    return plan.operations().stream()
        .map(operation -> new Step(operation, plan.changes(operation)))
        .toList();
  }

  List<FieldChange> changes() {
    return changes;
  }

  public Operation operation() {
    return operation;
  }

  public ObservableValue<StepState> state() {
    return state;
  }

  public ObservableValue<String> detail() {
    return detail;
  }

  void move(StepState next, String text) {
    detail.set(text);
    state.set(next);
  }

  boolean ended() {
    return state.get() != StepState.QUEUED && state.get() != StepState.RUNNING;
  }
}
