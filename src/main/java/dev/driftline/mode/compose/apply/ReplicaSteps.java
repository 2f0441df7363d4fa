package dev.driftline.mode.compose.apply;

import dev.driftline.actual.backup.DataSource;
import dev.driftline.actual.state.Container;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.mode.compose.backup.DataPlaces;
import dev.driftline.mode.compose.check.Interrupted;
import dev.driftline.mode.compose.plan.ComposeOperation;
import dev.driftline.mode.compose.plan.ComposeOperation.Create;
import dev.driftline.mode.compose.plan.ComposeOperation.OnReplica;
import dev.driftline.mode.compose.plan.ComposeOperation.Remove;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import dev.driftline.mode.compose.plan.ComposeOperation.Start;
import dev.driftline.mode.compose.plan.ComposeOperation.Update;
import dev.driftline.mode.compose.translate.ContainerRequest;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.InjectedFile;
import java.util.ArrayList;
import java.util.List;

/** Runs the operations on containers. */
final class ReplicaSteps {
  private final SyncTarget target;
  private final Containers containers;
  private final Lifecycle lifecycle;
  private final HealthWait healthWait;
  private final ContainerMaker maker;

  ReplicaSteps(
      SyncTarget target, Lifecycle lifecycle, HealthWait healthWait, ContainerMaker maker) {
    this.target = target;
    this.containers = target.containers();
    this.lifecycle = lifecycle;
    this.healthWait = healthWait;
    this.maker = maker;
  }

  /** Whether an operation that the plan made conditional turns out to be needless. */
  boolean needless(ComposeOperation operation) {
    if (operation instanceof ComposeOperation.RunHook hook) {
      return hook.onlyIfStale()
          && hook.old() != null
          && maker.image(hook.service()).isRunBy(hook.old());
    }
    if (operation instanceof Start start) {
      return !target.isCurrent(start.container())
          || (!start.onlyAfter().isEmpty()
              && start.onlyAfter().stream().noneMatch(target::hasStarted));
    }
    return operation instanceof Replace replace
        && replace.onlyIfStale()
        && maker.image(replace.service()).isRunBy(replace.old())
        && replace.service().parents().stream()
            .allMatch(parent -> target.stack().members().of(parent).containsAll(target.of(parent)));
  }

  void create(Create operation, Step step, Journal journal) {
    DesiredService service = operation.service();

    ContainerRequest request = maker.fresh(service, operation.number());
    makeWay(operation, step, journal);
    target.backup().before(operation);
    step.doing("creating");
    String id = maker.create(service, request, request.name(), service.files());
    if (journal.holdsChanges()) {
      journal.record(step, () -> target.remove(id));
    }
    Container created = containers.inspect(id);
    target.put(created, id);
    target.restore().refill(created, step);
    lifecycle.start(service, id, step, journal);
  }

  /** The new container is made first, so a request that the engine refuses stops nothing. */
  void replace(Replace operation, Step step, Journal journal) {
    DesiredService service = operation.service();

    Container old = containers.inspect(operation.old().id());
    // Another step may have set it aside already, which clears its policy.
    String policy = Containers.restartOf(Interrupted.isAside(old) ? operation.old() : old);
    ContainerRequest request =
        maker.replacing(service, operation.number(), operation.old(), policy);
    // A step before this one may have stopped it.
    Handover handover =
        operation.startFirst() && old.status().equals("running") && !Interrupted.isAside(old)
            ? new Handover(target, old, request)
            : null;
    step.doing("creating the replacement");
    List<InjectedFile> files = target.stack().comparer().replacementFiles(service, operation.old());
    String id = maker.create(service, request, Interrupted.standbyName(old, request.name()), files);
    journal.afterUndo(step, () -> target.remove(id));

    step.checkCancelled();
    target.failures().stopIfAny();
    if (handover != null) {
      startFirst(operation, handover, old, id, step, journal);
      return;
    }
    makeWay(operation, step, journal);
    lifecycle.setAside(old.id(), step, journal);
    journal.record(step, () -> lifecycle.withdraw(id, old, step), () -> target.discard(old, step));
    containers.rename(id, request.name());
    Container replacement = containers.inspect(id);
    target.put(replacement, old.id());
    List<DataSource> undone = new ArrayList<>(target.backup().before(operation, old, replacement));
    undone.addAll(target.restore().undoable());
    target.restore().refill(replacement, step);
    try {
      lifecycle.start(service, id, step, journal);
    } finally {
      boolean ran = journal.started().stream().anyMatch(start -> start.step().equals(step));
      if (ran
          && new DataPlaces(target.stack().context().host())
              .isUpgradedForGood(old, replacement, undone)) {
        journal.noteUpgraded(service.name());
      }
    }
  }

  private void startFirst(
      Replace operation, Handover handover, Container old, String id, Step step, Journal journal) {
    journal.record(
        step,
        () -> {
          Handover.giveBack(
              target, containers.inspect(id)); // first, so that the names never lead nowhere
          lifecycle.withdraw(id, old, step);
          lifecycle.bringBack(old.id(), Containers.restartOf(old));
        },
        () -> target.discard(old, step));
    target.restore().refill(containers.inspect(id), step);
    lifecycle.start(operation.service(), id, step, journal);
    healthWait.awaitReady(journal.started().getLast());
    step.doing("handing its names over");
    handover.run(id, step);
    target.put(containers.inspect(id), old.id());
    lifecycle.stop(old.id(), step, journal);
  }

  /** A tighter limit can kill what runs, so that goes on trial too. */
  void update(Update operation, Step step, Journal journal) {
    containers.update(
        operation.container().id(),
        target.stack().comparer().update(operation.service(), operation.container()));
    Container now = containers.inspect(operation.container().id());
    Lifetime lifetime = target.lifetime(operation.service().name());
    if (operation.container().running()
        && !now.status().equals("paused")
        && lifetime != Lifetime.JOB) {
      journal.started().add(new Journal.Started(step, now, lifetime, System.nanoTime()));
    }
  }

  void start(Start operation, Step step, Journal journal) {
    String id = operation.container().id();

    if (!operation.restart() && containers.inspect(id).status().equals("paused")) {
      containers.unpause(id);
      return;
    }
    makeWay(operation, step, journal);
    // Also one that was down: recovery may have started it, ahead of its files and dependencies.
    lifecycle.stop(id, step, journal);
    target.backup().before(operation);
    if (journal.holdsChanges()) {
      journal.record(step, () -> containers.stop(containers.inspect(id)));
    }
    lifecycle.start(operation.service(), id, step, journal);
  }

  void remove(Remove operation, Step step, Journal journal) {
    lifecycle.stop(operation.container().id(), step, journal);
    target.retire(operation.container(), step);
  }

  private void makeWay(OnReplica operation, Step step, Journal journal) {
    operation.inTheWay().forEach(holder -> lifecycle.setAside(holder.id(), step, journal));
  }
}
