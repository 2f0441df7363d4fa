package dev.driftline.app.ui.live;

import dev.driftline.actual.watch.FileWatch;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.SyncPhase;
import dev.driftline.base.InputException;
import dev.driftline.desired.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;

/** Opens the workspace again when its file changes, even while that file is broken. */
public final class WorkspaceWatch implements AutoCloseable {
  private static final String READER = "workspace";

  private final FleetViewModel fleet;
  private final Threads threads;
  private final ObservableValue<Boolean> busy;
  private final FileWatch files;
  private boolean due;

  /**
   * A change waits while a sync runs or its failure shows, as reopening the workspace would close
   * that.
   */
  public WorkspaceWatch(
      FleetViewModel fleet, Threads threads, ObservableValue<Optional<SyncPhase>> sync) {
    this.fleet = fleet;
    this.threads = threads;
    busy =
        sync.map(phase ->
            phase
                .filter(now ->
                    now instanceof SyncPhase.Running
                        || (now instanceof SyncPhase.Ended ended && !ended.succeeded()))
                .isPresent());
    files =
        FileWatch.start(_ ->
            threads
                .ui()
                .execute(() -> {
                  due = true;
                  reopen();
                }));
    busy.subscribe(_ -> threads.ui().execute(this::reopen));
    fleet
        .fleet()
        .subscribe(opened -> {
          if (opened != null && !opened.recorded()) {
            Workspace workspace = opened.workspace();
            // A folder beside a stack's may be another match of a source's paths.
            add(
                Stream.concat(
                    Stream.ofNullable(workspace.file()),
                    workspace.stacks().stream()
                        .filter(stack -> stack.source().location().isLocal())
                        .flatMap(stack -> Stream.ofNullable(stack.folder().getParent()))));
          }
        });
    fleet
        .failure()
        .subscribe(failure -> {
          if (failure instanceof InputException input) {
            files.add(
                input.origin().file(),
                READER); // before the fault shows, and so before it is mended
          }
        });
  }

  @Override
  public void close() {
    due = false;
    files.close();
  }

  private void add(Stream<Path> paths) {
    List<Path> all = paths.distinct().toList();
    threads.background().execute(() -> all.forEach(path -> files.add(path, READER)));
  }

  private void reopen() {
    if (due && !busy.getValue()) {
      due = false;
      fleet.refreshIfWorkspaceChanged();
    }
  }
}
