package dev.driftline.ui;

import dev.driftline.model.Desk;
import dev.driftline.ui.detail.DetailViewModel;
import dev.driftline.ui.history.HistoryViewModel;
import dev.driftline.ui.live.LiveViewModel;
import dev.driftline.ui.overview.OverviewViewModel;
import dev.driftline.ui.state.FleetOpener;
import dev.driftline.ui.state.FleetViewModel;
import dev.driftline.ui.state.Selection;
import dev.driftline.ui.state.Threads;
import dev.driftline.ui.sync.SyncViewModel;

/** The view models that one window's views share. */
record Models(
    FleetViewModel fleet,
    LiveViewModel live,
    Selection selection,
    OverviewViewModel overview,
    SyncViewModel sync,
    DetailViewModel detail,
    HistoryViewModel history) {
  static Models of(FleetOpener opener, Threads threads, Desk desk) {
    FleetViewModel fleet = new FleetViewModel(opener, threads);
    Selection selection = new Selection(fleet);
    SyncViewModel sync = new SyncViewModel(fleet, threads);
    return new Models(
        fleet,
        new LiveViewModel(fleet, threads),
        selection,
        new OverviewViewModel(fleet),
        sync,
        new DetailViewModel(fleet, selection, sync, threads, desk),
        new HistoryViewModel(fleet, sync, threads, desk));
  }
}
