package dev.driftline.mode.compose.apply;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.drift.apply.Sequence;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.check.StackContext;
import dev.driftline.mode.compose.plan.ComposeOperation;
import dev.driftline.mode.compose.plan.HaltOperation;
import java.util.List;

/** Runs the plan that parks or retires a compose stack. */
public final class ComposeHalt {
  private final SyncTarget target;
  private final Lifecycle lifecycle;

  public ComposeHalt(StackAssessment stack, Engine engine, HostFiles hostFiles) {
    this.target = new SyncTarget(stack, engine, hostFiles);
    this.lifecycle = new Lifecycle(target);
  }

  public void run(List<HaltOperation> operations, SyncListener listener) {
    List<HaltOperation> removals =
        operations.stream().filter(HaltOperation.Remove.class::isInstance).toList();
    StackContext context = target.stack().context();
    boolean leavesNone = removals.size() == context.projects().members(context.project()).size();
    Sequence.run(
        operations,
        listener,
        (operation, step) -> {
          if (leavesNone && removals.indexOf(operation) == 0) {
            target.notePlace();
          }
          perform(operation, step);
        });
  }

  private void perform(HaltOperation operation, Step step) {
    switch (operation) {
      case ComposeOperation.Sweep sweep -> new Helpers(target).sweep(sweep.helper(), step);
      case HaltOperation.Stop stop -> lifecycle.stop(stop.container().id(), step, new Journal());
      case HaltOperation.Remove remove -> {
        lifecycle.stop(remove.container().id(), step, new Journal());
        target.retire(remove.container());
      }
      case ComposeOperation.RemoveNetwork remove ->
          target.engine().delete(ApiPath.of("/networks/{}", remove.network().id()));
    }
  }
}
