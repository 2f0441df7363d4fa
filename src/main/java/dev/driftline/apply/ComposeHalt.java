package dev.driftline.apply;

import dev.driftline.check.StackAssessment;
import dev.driftline.engine.ApiPath;
import dev.driftline.engine.Engine;
import dev.driftline.engine.HostFiles;
import dev.driftline.plan.ComposeOperation;
import dev.driftline.plan.HaltOperation;
import java.util.List;

/** Runs the plan that parks or retires a compose stack. */
public final class ComposeHalt {
  private final Site site;
  private final Lifecycle lifecycle;

  public ComposeHalt(StackAssessment stack, Engine engine, HostFiles hostFiles) {
    this.site = new Site(stack, engine, hostFiles);
    this.lifecycle = new Lifecycle(site);
  }

  public void run(List<HaltOperation> operations, SyncListener listener) {
    InTurn.run(operations, listener, this::perform);
  }

  private void perform(HaltOperation operation, Step step) {
    switch (operation) {
      case ComposeOperation.Sweep sweep -> new Helpers(site).sweep(sweep.helper(), step);
      case HaltOperation.Stop stop -> lifecycle.stop(stop.container().id(), step, new Journal());
      case HaltOperation.Remove remove -> {
        lifecycle.stop(remove.container().id(), step, new Journal());
        site.retire(remove.container());
      }
      case ComposeOperation.RemoveNetwork remove ->
          site.engine().delete(ApiPath.of("/networks/{}", remove.network().id()));
    }
  }
}
