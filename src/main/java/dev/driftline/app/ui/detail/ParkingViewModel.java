package dev.driftline.app.ui.detail;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.sync.SyncRequest;
import dev.driftline.app.ui.sync.SyncViewModel;
import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.WorkspaceEditor;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.report.StackReport;
import dev.driftline.mode.Modes;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Parks, unparks, moves or retires a stack. Each ends in a plan, and no host changes before that.
 */
record ParkingViewModel(FleetViewModel fleet, SyncViewModel sync, Computer computer) {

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

  /** Writes the state for this host alone, and then opens the plan. */
  void set(StackId stack, String state, Consumer<String> failed) {
    boolean alone =
        fleet.declaredStacks().filter(other -> other.id().name().equals(stack.name())).count() == 1;
    String[] override = {"stacks", stack.name(), "overrides", stack.host(), "state"};
    String[] common = {"stacks", stack.name(), "state"};
    sync.planAfterEdit(
        SyncRequest.toward(stack, new Goal.Declared()),
        file ->
            WorkspaceEditor.change(
                file,
                computer,
                edits ->
                    edits.set(
                        TextNode.valueOf(state),
                        alone && !edits.remove(override) ? common : override)),
        failed);
  }

  void plan(StackId stack, Goal goal) {
    sync.plan(SyncRequest.toward(stack, goal));
  }

  /** The hosts that the stack could move to. */
  List<String> otherHosts(StackId stack) {
    return fleet.hosts().getValue().stream()
        .map(HostState::name)
        .filter(host ->
            fleet.readOnly(host).isEmpty()
                && fleet
                    .declaredStacks()
                    .noneMatch(other -> other.id().equals(new StackId(stack.name(), host))))
        .toList();
  }
}
