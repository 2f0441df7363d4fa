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
import dev.driftline.drift.report.SyncState;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** What can be done with the selected subject. */
public record DetailViewModel(
    FleetViewModel fleet,
    Selection selection,
    SyncViewModel sync,
    SourcesViewModel sources,
    Threads threads,
    Computer computer) {
  public DetailViewModel(
      FleetViewModel fleet,
      Selection selection,
      SyncViewModel sync,
      Threads threads,
      Computer computer) {
    this(fleet, selection, sync, new SourcesViewModel(fleet, threads, computer), threads, computer);
  }

  ParkingViewModel parking() {
    return new ParkingViewModel(fleet, sync, computer);
  }

  ResolutionsModel resolutions() {
    return new ResolutionsModel(fleet, selection, threads, computer);
  }

  /** What Sync or Redeploy would ask for. Empty where no file says what should run. */
  static Optional<SyncRequest> request(Subject subject, boolean redeploy) {
    if (!(subject instanceof Subject.InStack part)
        || !part.declared()
        || part.stack().sync() == SyncState.UNKNOWN) {
      return Optional.empty();
    }

    // An orphan is in no file, so it can only be dealt with through its stack.
    Set<String> services =
        part.owningService()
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
  void takeOver(Path file, StackId stack, Consumer<String> failed) {
    threads.run(
        () -> WorkspaceEditor.takeOver(file, stack, computer),
        changed -> fleet.refresh(),
        error -> failed.accept(error.getMessage()));
  }
}
