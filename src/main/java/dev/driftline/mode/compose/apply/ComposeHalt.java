package dev.driftline.mode.compose.apply;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Notes;
import dev.driftline.base.DriftlineException;
import dev.driftline.drift.apply.Sequence;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Plan;
import dev.driftline.mode.api.HostAccess;
import dev.driftline.mode.compose.check.FinishedJobs;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.check.StackContext;
import dev.driftline.mode.compose.plan.ComposeOperation;
import dev.driftline.mode.compose.plan.HaltOperation;
import java.util.List;

/** Runs the plan that parks, retires or backs up a compose stack. */
public final class ComposeHalt {
  private final SyncTarget target;
  private final Lifecycle lifecycle;

  private final List<HaltOperation> operations;
  private final SyncListener listener;

  public ComposeHalt(StackAssessment stack, Plan plan, HostAccess access, SyncListener listener) {
    this.target = new SyncTarget(stack, plan, access, listener);
    this.lifecycle = new Lifecycle(target);
    this.operations = plan.operations().stream().map(HaltOperation.class::cast).toList();
    this.listener = listener;
  }

  public void run() {
    List<HaltOperation> removals =
        operations.stream().filter(HaltOperation.Remove.class::isInstance).toList();
    StackContext context = target.stack().context();
    boolean leavesNone = removals.size() == context.projects().members(context.project()).size();
    try {
      Sequence.run(
          operations,
          listener,
          (operation, step) -> {
            if (leavesNone && removals.indexOf(operation) == 0) {
              target.notePlace();
              new Notes(target.engine(), context.project()).erase(FinishedJobs.SUBJECT);
            }
            perform(operation, step);
          });
    } catch (DriftlineException e) {
      target.backup().endAfterFailure();
      throw e;
    }
    target.backup().end(true);
  }

  private void perform(HaltOperation operation, Step step) {
    switch (operation) {
      case ComposeOperation.Sweep sweep -> new Helpers(target).sweep(sweep.helper(), step);
      case HaltOperation.Stop stop -> lifecycle.stop(stop.container().id(), step, new Journal());
      case ComposeOperation.BackUp backUp -> {
        // One that leads a removal needs the container stopped, which may write more.
        if (step.index() == operations.size() - 1) {
          target.backup().before(backUp);
        } else {
          backUp
              .layers()
              .forEach(own -> {
                lifecycle.stop(own.container().id(), step, new Journal());
                target.backup().beforeRemoving(own.container(), step);
              });
        }
      }
      case HaltOperation.Remove remove -> {
        lifecycle.stop(remove.container().id(), step, new Journal());
        target.retire(remove.container(), step);
      }
      case ComposeOperation.RemoveNetwork remove ->
          target.engine().delete(ApiPath.of("/networks/{}", remove.network().id()));
    }
  }
}
