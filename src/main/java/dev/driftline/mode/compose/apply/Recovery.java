package dev.driftline.mode.compose.apply;

import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.DataSource;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.state.Container;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.mode.compose.backup.DataPlaces;
import dev.driftline.mode.compose.check.Interrupted;
import dev.driftline.mode.compose.plan.ComposeOperation.Recover;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Finishes or undoes a replacement that an interrupted sync left. */
record Recovery(SyncTarget target, Lifecycle lifecycle) {
  void run(Recover operation, Step step, Journal journal) {
    if (operation.pair().finishable()) {
      takeUp(operation, step, journal);
    } else {
      undo(operation.pair(), step);
    }
  }

  /** Writes the journal that the earlier sync had, so the unit is proved or reverted as it was. */
  private void takeUp(Recover operation, Step step, Journal journal) {
    Container old = operation.pair().restored();
    Container replacement = operation.pair().replacement();
    journal.afterUndo(step, () -> target.discard(replacement, step));
    journal.record(step, () -> lifecycle.bringBack(old.id(), Containers.restartOf(old)));
    journal.record(step, () -> Handover.giveBack(target, replacement));
    journal.record(
        step,
        () -> lifecycle.withdraw(replacement.id(), old, step),
        () -> target.discard(old, step));
    stoppedWith(old).forEach(journal::noteStopped);
    journal
        .started()
        .add(new Journal.Started(step, replacement, operation.lifetime(), System.nanoTime()));
    List<DataSource> undone =
        Backup.in(
                target.stack().context().inventory().volumes(), target.stack().context().project())
            .stream()
            .flatMap(backup -> backup.parts().stream())
            .filter(part -> part.undoes().equals(replacement.id()))
            .map(part -> Objects.requireNonNull(part.source()))
            .toList();
    if (new DataPlaces(target.stack().context().host())
        .isUpgradedForGood(old, replacement, undone)) {
      journal.noteUpgraded(replacement.service());
    }
  }

  private void undo(Interrupted pair, Step step) {
    Container old = pair.restored();
    Handover.giveBack(target, pair.replacement());
    lifecycle.withdraw(pair.replacement().id(), old, step);
    lifecycle.bringBack(old.id(), Containers.restartOf(old));
    for (Container container : stoppedWith(old)) {
      try {
        lifecycle.resume(container, step);
      } catch (EngineException e) {
        if (e.status() == 0) {
          throw e;
        }
        // A later step may replace it, or bring back the container that it is tied to.
        step.output(container.name() + " does not start yet: " + e.getMessage());
      }
    }
    target.discard(pair.replacement(), step);
  }

  /** The container and those in its namespaces, as far as they should run and do not. */
  private List<Container> stoppedWith(Container owner) {
    List<Container> stopped = new ArrayList<>();
    target
        .containers()
        .find(owner.id())
        .filter(now -> !now.running() && target.lifetime(now.service()) != Lifetime.JOB)
        .ifPresent(stopped::add);
    target.guestsOf(owner).forEach(guest -> stopped.addAll(stoppedWith(guest)));
    return stopped;
  }
}
