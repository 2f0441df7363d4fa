package dev.driftline.mode.compose.apply;

import dev.driftline.actual.state.Container;
import dev.driftline.base.Faults;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.mode.compose.check.Interrupted;
import dev.driftline.mode.compose.plan.ComposeOperation;
import dev.driftline.mode.compose.plan.ComposeOperation.Create;
import dev.driftline.mode.compose.plan.ComposeOperation.Recover;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import dev.driftline.mode.compose.plan.Schedule;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Leaves the host in order after a failure: reverts each unfinished unit, or keeps it as it is. */
final class Revert {
  private final SyncTarget target;
  private final Lifecycle lifecycle;
  private final HealthWait healthWait;
  private final SyncListener listener;
  private final String cause;
  private final List<ComposeOperation> operations;
  private final List<String> problems = new CopyOnWriteArrayList<>();
  private final List<Container> resumed = new CopyOnWriteArrayList<>();

  Revert(
      SyncTarget target,
      Lifecycle lifecycle,
      HealthWait healthWait,
      List<ComposeOperation> operations,
      SyncListener listener,
      String cause) {
    this.operations = operations;
    this.healthWait = healthWait;
    this.cause = cause;
    this.target = target;
    this.lifecycle = lifecycle;
    this.listener = listener;
  }

  /**
   * Returns what became of the units, which are in the plan's order. Dependants stop first and
   * start last.
   */
  String all(List<Unit> open, Schedule schedule) {
    open.forEach(this::confirmJobs);
    List<Unit> kept = open.stream().filter(this::shouldKeep).toList();
    List<Unit> back = new ArrayList<>();
    for (Unit unit : open.stream().filter(each -> !kept.contains(each)).toList()) {
      Journal journal = unit.journal();
      if (!journal.holdsChanges()
          && back.stream()
              .anyMatch(other ->
                  unit.operations().stream()
                      .anyMatch(at ->
                          other.operations().stream()
                              .anyMatch(its -> schedule.dependsOn(at, its))))) {
        // It replaced nothing, but was made for a dependency that now goes back.
        journal.started().stream()
            .filter(start ->
                operations.get(start.step().index()) instanceof Create
                    && start.lifetime() != Lifetime.JOB)
            .forEach(start ->
                journal.record(
                    start.step(),
                    () -> {
                      target.containers().stop(start.container());
                      target.retire(start.container(), start.step());
                    }));
      }
      if (journal.holdsChanges()
          || (journal.started().isEmpty() && !journal.erasures().isEmpty())) {
        back.add(unit);
      } else {
        journal
            .steps()
            .forEach(step ->
                step.report(
                    journal.started().isEmpty() ? StepState.SKIPPED : StepState.DONE,
                    journal.started().isEmpty() ? "" : "started, not watched"));
      }
    }
    List<Unit> undone = back.stream().filter(unit -> !unit.journal().undos().isEmpty()).toList();
    goBack(open.stream().filter(unit -> back.contains(unit) || kept.contains(unit)).toList(), kept);
    List<Container> fallen = new ArrayList<>();
    if (problems.isEmpty() && !resumed.isEmpty()) {
      attempt(() -> fallen.addAll(healthWait.fallen(resumed, new Step(0, listener))));
    }
    if (!problems.isEmpty()) {
      return "Tidying up failed too ("
          + String.join("; ", new LinkedHashSet<>(problems))
          + "). Sync again to finish or undo what is left.";
    }
    String services =
        undone.stream()
            .flatMap(unit -> unit.journal().stopped().stream())
            .filter(
                container -> fallen.stream().noneMatch(down -> down.id().equals(container.id())))
            .map(
                container -> container.service().isEmpty() ? container.name() : container.service())
            .distinct()
            .sorted()
            .collect(Collectors.joining(", "));
    boolean asItWas =
        undone.stream().allMatch(unit -> unit.journal().upgraded().isEmpty())
            && !target.restore().leftChanged();
    return Stream.concat(
            Stream.of(
                kept.isEmpty() ? "" : "The new container was left in place.",
                services.isEmpty()
                    ? ""
                    : "What ran before as "
                        + services
                        + (asItWas
                            ? " runs again, as it was."
                            : " runs again, on data that the new image may have changed.")),
            fallen.stream().map(this::whyDown))
        .filter(each -> !each.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private void goBack(List<Unit> units, List<Unit> kept) {
    Map<Unit, CompletableFuture<Boolean>> stopped =
        units.stream().collect(Collectors.toMap(unit -> unit, _ -> new CompletableFuture<>()));
    Map<Unit, CompletableFuture<Boolean>> running =
        units.stream().collect(Collectors.toMap(unit -> unit, _ -> new CompletableFuture<>()));
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Unit unit : units) {
        threads.execute(() -> {
          Journal journal = unit.journal();
          Step step =
              journal.steps().stream()
                  .filter(target.failures()::has)
                  .findFirst()
                  .orElse(journal.steps().getFirst());
          stopped.forEach((other, done) -> {
            if (other.earlier().contains(unit)) {
              done.join();
            }
          });
          if (!kept.contains(unit)) {
            step.doing("going back");
          }
          boolean undone =
              inTurn(kept.contains(unit) ? List.of(journal::confirm) : journal.undos());
          Objects.requireNonNull(stopped.get(unit)).complete(undone);
          running.forEach((other, done) -> {
            if (unit.earlier().contains(other)) {
              done.join();
            }
          });
          boolean started =
              inTurn(
                  journal.stopped().stream()
                      .sorted(target.startOrder())
                      .<Runnable>map(
                          container -> () -> resume(container, step).ifPresent(resumed::add))
                      .toList());
          if (undone && started) {
            inTurn(journal.erasures());
          }
          journal
              .steps()
              .forEach(each ->
                  each.report(kept.contains(unit) ? StepState.DONE : StepState.REVERTED, ""));
          Objects.requireNonNull(running.get(unit)).complete(started);
        });
      }
    }
  }

  /** A job that has run is never reverted. */
  private void confirmJobs(Unit unit) {
    for (Journal.Started start : unit.journal().started()) {
      ComposeOperation operation = operations.get(start.step().index());
      if (start.lifetime() == Lifetime.JOB
          ? operation instanceof Replace || operation instanceof Recover
          : operation instanceof Replace replace && start.lifetime().finished(replace.old())) {
        attempt(() -> unit.journal().confirm(start.step()));
      }
    }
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

  private boolean shouldKeep(Unit unit) {
    Journal journal = unit.journal();
    boolean ranAndFailed =
        journal.holdsChanges()
            && journal.started().stream().anyMatch(start -> target.failures().has(start.step()))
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
  private boolean inTurn(List<Runnable> actions) {
    Semaphore turns = target.engine().steps();
    turns.acquireUninterruptibly();
    try {
      return actions.stream().map(this::attempt).reduce(true, Boolean::logicalAnd);
    } finally {
      turns.release();
    }
  }

  private boolean attempt(Runnable action) {
    try {
      action.run();
      return true;
    } catch (RuntimeException e) {
      problems.add(Faults.describe(e));
      return false;
    }
  }
}
