package dev.driftline.app.ui.detail;

import dev.driftline.app.ui.resolve.ResolutionsModel;
import dev.driftline.app.ui.source.SourcesViewModel;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Selection;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.PlanChoice;
import dev.driftline.app.ui.sync.SyncRequest;
import dev.driftline.app.ui.sync.SyncViewModel;
import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.WorkspaceEditor;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.SyncState;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** What can be done with the selected subject. */
public final class DetailViewModel {
  private final FleetViewModel fleet;
  private final Selection selection;
  private final SyncViewModel sync;
  private final Threads threads;
  private final Computer computer;
  private final SourcesViewModel sources;

  public DetailViewModel(
      FleetViewModel fleet,
      Selection selection,
      SyncViewModel sync,
      Threads threads,
      Computer computer) {
    this.fleet = fleet;
    this.selection = selection;
    this.sync = sync;
    this.threads = threads;
    this.computer = computer;
    this.sources = new SourcesViewModel(fleet, threads, computer);
  }

  ParkingViewModel parking() {
    return new ParkingViewModel(fleet, sync, threads, computer);
  }

  ResolutionsModel resolutions() {
    return new ResolutionsModel(fleet, selection, threads, computer);
  }

  public SourcesViewModel sources() {
    return sources;
  }

  FleetViewModel fleet() {
    return fleet;
  }

  Selection selection() {
    return selection;
  }

  /** What Sync or Redeploy would ask for. Empty where no file says what should run. */
  static Optional<SyncRequest> request(Subject subject, boolean redeploy) {
    if (!(subject instanceof Subject.InStack part)
        || !part.declared()
        || part.stack().sync() == SyncState.UNKNOWN) {
      return Optional.empty();
    }
    Optional<ServiceReport> service =
        switch (part) {
          case Subject.OfService(var _, ServiceReport report) -> Optional.of(report);
          case Subject.OfContainer(var _, ServiceReport report, var _) -> Optional.of(report);
          case Subject.OfStack _, Subject.OfResource _ -> Optional.empty();
        };
    // An orphan is in no file, so it can only be dealt with through its stack.
    Set<String> services =
        service
            .filter(report -> report.sync() != SyncState.UNMANAGED)
            .map(report -> Set.of(report.name()))
            .orElse(Set.of());
    boolean replaceable =
        part.sync() != SyncState.MISSING
            && (part instanceof Subject.OfStack || !services.isEmpty());
    return redeploy && !replaceable
        ? Optional.empty()
        : Optional.of(new SyncRequest(part.stack().id(), services, redeploy, Set.of()));
  }

  /** Opens a plan for the selection, if it can have one. */
  public void plan(boolean redeploy) {
    selection
        .subject()
        .getValue()
        .flatMap(subject -> request(subject, redeploy))
        .ifPresent(sync::plan);
  }

  void planWith(StackId stack, Set<String> services, PlanChoice choice) {
    sync.plan(new SyncRequest(stack, services, false, Set.of(choice)));
  }

  /** Records the consent in the workspace file. Nothing on the host changes. */
  void takeOver(StackId stack, Consumer<String> failed) {
    fleet
        .workspaceFile()
        .filter(file -> !fleet.isRecorded())
        .ifPresent(file ->
            threads.run(
                () -> WorkspaceEditor.takeOver(file, stack, computer),
                changed -> fleet.refresh(),
                error -> failed.accept(error.getMessage())));
  }
}
