package dev.driftline.apply;

import dev.driftline.check.Interrupted;
import dev.driftline.check.Lifetime;
import dev.driftline.engine.EngineException;
import dev.driftline.live.Container;
import dev.driftline.plan.Cautions;
import dev.driftline.plan.ComposeOperation.Recover;
import java.util.ArrayList;
import java.util.List;

/** Finishes or undoes a replacement that an interrupted sync left. */
record Recovery(Site site, Lifecycle lifecycle) {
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
    journal.afterUndo(step, () -> site.remove(replacement.id()));
    journal.record(step, () -> lifecycle.bringBack(old.id(), Containers.restartOf(old)));
    journal.record(
        step, () -> lifecycle.withdraw(replacement.id(), old), () -> site.remove(old.id()));
    stoppedWith(old).forEach(journal::noteStopped);
    journal
        .trials()
        .add(new Journal.Trial(step, replacement, operation.lifetime(), System.nanoTime()));
    if (!replacement.imageId().equals(old.imageId()) && Cautions.writesData(replacement)) {
      journal.noteUpgraded(replacement.service());
    }
  }

  private void undo(Interrupted pair, Step step) {
    Container old = pair.restored();
    lifecycle.withdraw(pair.replacement().id(), old);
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
    site.remove(pair.replacement().id());
  }

  /** The container and those in its namespaces, as far as they should run and do not. */
  private List<Container> stoppedWith(Container owner) {
    List<Container> stopped = new ArrayList<>();
    site.containers()
        .find(owner.id())
        .filter(now -> !now.running() && site.lifetime(now.service()) != Lifetime.JOB)
        .ifPresent(stopped::add);
    site.guestsOf(owner).forEach(guest -> stopped.addAll(stoppedWith(guest)));
    return stopped;
  }
}
