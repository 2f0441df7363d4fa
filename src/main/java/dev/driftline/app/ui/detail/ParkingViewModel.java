package dev.driftline.app.ui.detail;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.SyncRequest;
import dev.driftline.app.ui.sync.SyncViewModel;
import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.WorkspaceEditor;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.Fleet;
import dev.driftline.mode.Modes;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Parks, unparks or retires a stack. Each ends in a plan, and no host changes before that. */
record ParkingViewModel(
    FleetViewModel fleet, SyncViewModel sync, Threads threads, Computer computer) {

  /** Empty unless the subject is a stack that Driftline itself runs. */
  Optional<StackConfig> stackOf(Subject subject) {
    return fleet
        .declaredStacks()
        .filter(stack ->
            subject instanceof Subject.OfStack(StackReport report)
                && report.id().equals(stack.id()))
        .filter(stack -> !Modes.of(stack).spansHosts())
        .findFirst();
  }

  void retire(StackId stack) {
    sync.plan(SyncRequest.toward(stack, new Goal.Down()));
  }

  /** Writes the state for this host alone, and then opens the plan. */
  void set(Path file, StackId stack, String state, Consumer<String> failed) {
    boolean alone =
        fleet.declaredStacks().filter(other -> other.id().name().equals(stack.name())).count() == 1;
    String[] override = {"stacks", stack.name(), "overrides", stack.host(), "state"};
    String[] common = {"stacks", stack.name(), "state"};
    threads.run(
        () ->
            WorkspaceEditor.change(
                file,
                computer,
                edits ->
                    edits.set(
                        TextNode.valueOf(state),
                        alone && !edits.remove(override) ? common : override)),
        changed -> planOnceReread(stack, state.equals("stopped")),
        error -> failed.accept(error.getMessage()));
  }

  private void planOnceReread(StackId stack, boolean parked) {
    if (fleet
        .declaredStacks()
        .anyMatch(declared -> declared.id().equals(stack) && declared.parked() == parked)) {
      sync.plan(SyncRequest.toward(stack, new Goal.Declared())); // a refresh came first
      return;
    }
    fleet
        .fleet()
        .addListener(
            new ChangeListener<@Nullable Fleet>() {
              @Override
              public void changed(
                  ObservableValue<? extends @Nullable Fleet> source,
                  @Nullable Fleet before,
                  @Nullable Fleet after) {
                source.removeListener(this);
                sync.plan(SyncRequest.toward(stack, new Goal.Declared()));
              }
            });
    fleet.refresh();
  }
}
