package dev.driftline.app.ui;

import dev.driftline.app.ui.detail.DetailViewModel;
import dev.driftline.app.ui.history.HistoryViewModel;
import dev.driftline.app.ui.live.LiveViewModel;
import dev.driftline.app.ui.overview.OverviewViewModel;
import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Selection;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.SyncViewModel;
import dev.driftline.base.Computer;

/** The view models that one window's views share. */
record Models(
    FleetViewModel fleet,
    LiveViewModel live,
    Selection selection,
    OverviewViewModel overview,
    SyncViewModel sync,
    DetailViewModel detail,
    HistoryViewModel history) {
  static Models of(FleetOpener opener, Threads threads, Computer computer) {
    FleetViewModel fleet = new FleetViewModel(opener, threads);
    Selection selection = new Selection(fleet);
    SyncViewModel sync = new SyncViewModel(fleet, threads);
    return new Models(
        fleet,
        new LiveViewModel(fleet, threads, computer),
        selection,
        new OverviewViewModel(fleet),
        sync,
        new DetailViewModel(fleet, selection, sync, threads, computer),
        new HistoryViewModel(fleet, sync, threads, computer));
  }
}
