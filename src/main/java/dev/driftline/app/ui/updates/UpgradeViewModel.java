package dev.driftline.app.ui.updates;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.BatchViewModel;
import dev.driftline.app.ui.sync.SyncViewModel;
import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.Consent;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.history.History;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.updates.Target;
import dev.driftline.fleet.updates.Upgrade;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Takes an upgrade from its preview through the edit to a batch of syncs, and back again. */
public final class UpgradeViewModel {
  /**
   * What shows before the plans do. {@code upgrade} is null while it is drafted, and where that
   * failed.
   */
  record Draft(@Nullable Upgrade upgrade, boolean busy, String failure) {}

  /**
   * An upgrade whose lines are written.
   *
   * @param mark the history's last entry before it
   */
  private record Written(Upgrade upgrade, Optional<Path> workspace, long mark) {}

  private final UpdatesViewModel updates;
  private final FleetViewModel fleet;
  private final BatchViewModel batch;
  private final Threads threads;
  private final Computer computer;
  private final ObjectProperty<Optional<Draft>> draft =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<List<Written>> written = new SimpleObjectProperty<>(List.of());
  private final StringProperty outcome = new SimpleStringProperty("");
  private Map<StackId, PlanOptions> planned = Map.of();
  private boolean undoing;
  private boolean linesAreDue;
  private long latestDraft;

  public UpgradeViewModel(
      UpdatesViewModel updates, SyncViewModel sync, Threads threads, Computer computer) {
    this.updates = updates;
    this.fleet = updates.fleet();
    this.batch = new BatchViewModel(fleet, sync, threads);
    this.threads = threads;
    this.computer = computer;
    batch.phase().subscribe(this::follow);
    fleet
        .fleet()
        .subscribe((_, now) -> {
          if (draft.get().filter(open -> open.busy() && open.upgrade() != null).isEmpty()) {
            dismiss(); // its edits are written through the fleet that made them
          }
          if (now != null) {
            written.set(
                written.get().stream()
                    .filter(each -> each.workspace().equals(fleet.workspaceFile()))
                    .toList());
          }
        });
  }

  BatchViewModel batch() {
    return batch;
  }

  ObservableValue<Optional<Draft>> draft() {
    return draft;
  }

  /** What has become of the files; empty if there is nothing to say. */
  ObservableValue<String> outcome() {
    return outcome;
  }

  ObservableValue<Boolean> canUndo() {
    return written.map(all -> !all.isEmpty());
  }

  boolean isUndoing() {
    return undoing;
  }

  /** Nothing changes before {@link #write}. */
  void preview(List<Target> targets) {
    Fleet current = fleet.fleet().getValue();
    if (current != null && !fleet.pinned().getValue()) {
      long turn = ++latestDraft;
      batch.dismiss();
      outcome.set("");
      draft.set(Optional.of(new Draft(null, true, "")));
      Consumer<Draft> unlessSuperseded =
          next -> {
            if (turn == latestDraft) {
              draft.set(Optional.of(next));
            }
          };
      threads.run(
          () -> current.draftUpgrade(targets, false),
          upgrade -> unlessSuperseded.accept(new Draft(upgrade, false, "")),
          error -> unlessSuperseded.accept(new Draft(null, false, error.getMessage())));
    }
  }

  void dismiss() {
    latestDraft++;
    draft.set(Optional.empty());
  }

  /** Writes the lines, and opens the plans. No host changes before those are applied. */
  void write(Upgrade upgrade) {
    Optional<Path> workspace = fleet.workspaceFile();
    draft.set(Optional.of(new Draft(upgrade, true, "")));
    threads.run(
        () -> {
          long mark =
              new History(computer, workspace.orElse(null))
                  .list(Set.of(), Set.of(), 1).stream().mapToLong(Entry::id).max().orElse(0);
          Optional.ofNullable(upgrade.inPlace()).ifPresent(SourceEdit::write);
          return new Written(upgrade, workspace, mark);
        },
        done -> {
          written.set(Stream.concat(written.get().stream(), Stream.of(done)).toList());
          outcome.set(upgrade.inPlace() == null ? "" : "The new tags are written.");
          updates.clearTicks();
          updates.afterRefresh(() -> {
            dismiss();
            plan(upgrade.syncs(), false);
            if (upgrade.toSync().isEmpty()) {
              updates.check(upgrade.stacks());
            }
          });
        },
        error -> draft.set(Optional.of(new Draft(null, false, error.getMessage()))));
  }

  /** Whether a plan waits for consent to go on without a backup. */
  boolean lacksBackup() {
    return batch.plans().stream()
        .flatMap(plan -> plan.leftAlone().stream())
        .anyMatch(finding -> finding.liftedBy() == Consent.NO_BACKUP);
  }

  void acceptNoBackup() {
    Map<StackId, PlanOptions> accepting = new LinkedHashMap<>(planned);
    accepting.replaceAll((_, options) -> options.with(Flag.ACCEPT_NO_BACKUP, true));
    plan(accepting, linesAreDue);
  }

  /**
   * Plans a rollback of each stack that the last upgrade reached. The lines follow once those have
   * run.
   */
  void undo(boolean withData) {
    Written last = written.get().getLast();
    dismiss();
    threads.run(
        () -> rollbacks(last, withData),
        rollbacks -> {
          if (rollbacks.isEmpty()) {
            batch.dismiss();
            restoreLines(false);
          } else {
            outcome.set(
                last.upgrade().inPlace() == null
                    ? ""
                    : "The old tags are written back once all of these plans have run.");
            plan(rollbacks, true);
          }
        },
        error -> outcome.set(error.getMessage()));
  }

  private Map<StackId, PlanOptions> rollbacks(Written upgrade, boolean withData) {
    History history = new History(computer, upgrade.workspace().orElse(null));
    Map<StackId, PlanOptions> rollbacks = new LinkedHashMap<>();
    upgrade
        .upgrade()
        .toSync()
        .forEach((stack, services) -> {
          List<Entry> since =
              history
                  .list(Set.of(stack.name()), Set.of(stack.host()), History.ALL)
                  .reversed()
                  .stream()
                  .filter(entry -> entry.id() > upgrade.mark())
                  .toList();
          // A first try may have failed before its backup. Data goes back for the whole stack, as a
          // job may have migrated it.
          boolean restores = withData && since.stream().anyMatch(Entry::mayHaveBackedUp);
          since.stream()
              .filter(entry ->
                  entry.before() != null
                      && (entry.changedStack() || entry.outcome() != Entry.Outcome.SUCCEEDED))
              .findFirst()
              .ifPresent(entry ->
                  rollbacks.put(
                      stack,
                      PlanOptions.SYNC
                          .toward(Goal.Rollback.undoing(entry.id()))
                          .with(Flag.WITH_DATA, restores)
                          .forServices(restores ? Set.of() : services)));
        });
    return rollbacks;
  }

  private void plan(Map<StackId, PlanOptions> options, boolean undo) {
    planned = options;
    undoing = undo;
    linesAreDue = undo;
    batch.plan(options);
  }

  private void follow(BatchViewModel.Phase before, BatchViewModel.Phase now) {
    boolean ran = before == BatchViewModel.Phase.RUNNING;
    if (linesAreDue && (ran || now == BatchViewModel.Phase.REVIEW) && batch.isSettled()) {
      linesAreDue = false;
      restoreLines(true);
    } else if (ran) {
      updates.check(planned.keySet());
    }
  }

  private void restoreLines(boolean rolledBack) {
    Written last = written.get().getLast();
    Fleet current = fleet.fleet().getValue();
    if (current != null) {
      threads.run(
          () -> {
            Optional.ofNullable(current.draftUndo(last.upgrade()).inPlace())
                .ifPresent(SourceEdit::write);
            return last.upgrade().stacks();
          },
          stacks -> {
            written.set(written.get().stream().filter(each -> !each.equals(last)).toList());
            outcome.set(undone(last.upgrade(), rolledBack));
            updates.afterRefresh(() -> updates.check(stacks));
          },
          error -> outcome.set("The files still name the new images. " + error.getMessage()));
    }
  }

  private static String undone(Upgrade upgrade, boolean rolledBack) {
    boolean written = upgrade.inPlace() != null;
    return (rolledBack
            ? "The upgrade is undone"
                + (written ? ", and the files name the old images again." : ".")
            : (written ? "The files name the old images again. " : "")
                + "No sync had deployed the upgrade, so no host was changed.")
        + (upgrade.inGit().isEmpty() ? "" : " If its edit went into git, revert it there.");
  }
}
