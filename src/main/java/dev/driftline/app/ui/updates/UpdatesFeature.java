package dev.driftline.app.ui.updates;

import dev.driftline.app.ui.kit.Lazy;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.SyncViewModel;
import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.Preferences;
import java.util.function.Supplier;

/**
 * A window's updates. The daily check runs from the start, and the view is made when it is first
 * shown.
 */
public final class UpdatesFeature {
  private final UpdatesViewModel model;
  private final Supplier<UpdatesView> view;

  public UpdatesFeature(
      FleetViewModel fleet,
      SyncViewModel sync,
      Prompts prompts,
      Threads threads,
      Computer computer,
      Preferences preferences) {
    model = new UpdatesViewModel(fleet, threads, computer);
    DailyCheck daily = new DailyCheck(model, preferences, threads);
    view =
        new Lazy<>(() ->
            new UpdatesView(
                model,
                new UpgradeViewModel(model, sync, threads, computer),
                daily,
                prompts,
                threads));
  }

  public UpdatesView view() {
    return view.get();
  }

  public void check() {
    model.check();
  }
}
