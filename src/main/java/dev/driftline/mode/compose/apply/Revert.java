package dev.driftline.mode.compose.apply;

import dev.driftline.actual.state.Container;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.mode.compose.check.Interrupted;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Leaves the host in order after a failure: reverts each unfinished unit, or keeps it as it is. */
final class Revert {
  private final SyncTarget target;
  private final Lifecycle lifecycle;
  private final HealthWait healthWait;
  private final SyncListener listener;
  private final String cause;
  private final List<String> problems = new ArrayList<>();

  Revert(
      SyncTarget target,
      Lifecycle lifecycle,
      HealthWait healthWait,
      SyncListener listener,
      String cause) {
    this.healthWait = healthWait;
    this.cause = cause;
    this.target = target;
    this.lifecycle = lifecycle;
    this.listener = listener;
  }

  /**
   * Returns a sentence on what became of the unit.
   *
   * @param failed the step that failed, which may belong to another unit
   * @param jobRan whether that step ran a job, which is never reverted
   */
  String from(Journal journal, Step failed, boolean jobRan) {
    problems.clear();
    if (jobRan) {
      attempt(() -> journal.confirm(failed));
    }
    boolean keep = shouldKeep(journal, failed);
    boolean undone = !keep && !journal.undos().isEmpty();
    if (keep) {
      attempt(journal::confirm);
    } else {
      failed.doing("going back");
      journal.undos().forEach(this::attempt);
    }
    List<Container> resumed = new ArrayList<>();
    journal.stopped().stream()
        .sorted(target.startOrder())
        .forEach(container -> attempt(() -> resume(container, failed).ifPresent(resumed::add)));
    if (problems.isEmpty()) {
      journal.erasures().forEach(this::attempt);
    }
    List<Container> fallen = new ArrayList<>();
    if (problems.isEmpty()) {
      attempt(() -> fallen.addAll(healthWait.fallen(resumed, failed)));
    }
    for (Step step : journal.steps()) {
      if (!step.equals(failed)) {
        step.report(keep ? StepState.DONE : StepState.REVERTED, "");
      }
    }
    if (!problems.isEmpty()) {
      return "Tidying up failed too ("
          + String.join("; ", problems)
          + "). Sync again to finish or undo what is left.";
    }
    String services =
        journal.stopped().stream()
            .filter(
                container -> fallen.stream().noneMatch(down -> down.id().equals(container.id())))
            .map(
                container -> container.service().isEmpty() ? container.name() : container.service())
            .distinct()
            .sorted()
            .collect(Collectors.joining(", "));
    String outcome =
        keep
            ? "The new container was left in place."
            : (undone && !services.isEmpty()
                ? "What ran before as "
                    + services
                    + (journal.upgraded().isEmpty() && !target.restore().leftChanged()
                        ? " runs again, as it was."
                        : " runs again, on data that the new image may have changed.")
                : "");
    return Stream.concat(Stream.of(outcome), fallen.stream().map(this::whyDown))
        .collect(Collectors.joining(" "))
        .strip();
  }

  private String whyDown(Container container) {
    return container.name()
        + " was started again, and "
        + (container.running() ? "keeps restarting" : "is down")
        + "."
        + target.stack().service(container.service()).stream()
            .flatMap(service -> service.replicas().stream())
            .filter(replica -> replica.container().id().equals(container.id()))
            .flatMap(replica -> replica.staleMount().stream())
            .findFirst()
            .map(mount ->
                " "
                    + mount.note()
                    + " Driftline did not make that change, and cannot undo it: correct it, and sync again.")
            .orElse("");
  }

  private boolean shouldKeep(Journal journal, Step failed) {
    boolean ranAndFailed =
        journal.started().stream().anyMatch(start -> start.step().equals(failed))
            && !listener.cancelled();
    if (ranAndFailed
        && target.stack().context().config().onFailure() == StackConfig.OnFailure.KEEP) {
      return true;
    }
    if (journal.upgraded().isEmpty() || journal.undos().isEmpty()) {
      return false;
    }
    String services = String.join(", ", journal.upgraded());
    return !listener.confirmRevert(
        cause
            + " A new image of "
            + services
            + " has run and may have written to data that is not put back. Going back to the old container does not undo that. Go back?");
  }

  /** Returns it as it then is, unless it needed no start. */
  private Optional<Container> resume(Container container, Step step) {
    Container now = target.containers().find(container.id()).orElse(null);
    if (now == null
        || Interrupted.isAside(now)
        || (now.running() && !now.started().equals(container.started()))) {
      return Optional.empty();
    }
    if (now.running()) {
      target
          .containers()
          .stop(now); // the answer to our stop was lost, and the engine may yet finish it
    }
    lifecycle.resume(container, step);
    return target.containers().find(container.id());
  }

  /** One failed undo must not keep the others from being tried. */
  private void attempt(Runnable action) {
    try {
      action.run();
    } catch (DriftlineException e) {
      problems.add(e.getMessage());
    }
  }
}
