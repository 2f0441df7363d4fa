package dev.driftline.apply;

import dev.driftline.check.Interrupted;
import dev.driftline.check.Lifetime;
import dev.driftline.live.Container;
import dev.driftline.model.Desk;
import dev.driftline.plan.Cautions;
import dev.driftline.plan.ComposeOperation;
import dev.driftline.plan.ComposeOperation.Create;
import dev.driftline.plan.ComposeOperation.OnReplica;
import dev.driftline.plan.ComposeOperation.Remove;
import dev.driftline.plan.ComposeOperation.Replace;
import dev.driftline.plan.ComposeOperation.Start;
import dev.driftline.plan.ComposeOperation.Update;
import dev.driftline.translate.ContainerRequest;
import dev.driftline.translate.DesiredService;
import dev.driftline.translate.InjectedFile;
import java.util.List;

/** Runs the operations on containers. */
final class ReplicaSteps {
  private final Site site;
  private final Containers containers;
  private final Lifecycle lifecycle;
  private final Probation probation;
  private final ContainerMaker maker;

  ReplicaSteps(Site site, Lifecycle lifecycle, Probation probation, Desk desk) {
    this.site = site;
    this.containers = site.containers();
    this.lifecycle = lifecycle;
    this.probation = probation;
    this.maker = new ContainerMaker(site, desk);
  }

  /** Whether an operation that the plan made conditional turns out to be needless. */
  boolean needless(ComposeOperation operation) {
    if (operation instanceof ComposeOperation.RunHook hook) {
      return hook.onlyIfStale()
          && hook.old() != null
          && maker.image(hook.service()).id().equals(hook.old().imageId());
    }
    if (operation instanceof Start start) {
      return !site.isCurrent(start.container())
          || (!start.onlyAfter().isEmpty()
              && start.onlyAfter().stream().noneMatch(site::hasStarted));
    }
    return operation instanceof Replace replace
        && replace.onlyIfStale()
        && maker.image(replace.service()).id().equals(replace.old().imageId())
        && replace.service().parents().stream()
            .allMatch(parent -> site.stack().members().of(parent).containsAll(site.of(parent)));
  }

  void create(Create operation, Step step, Journal journal) {
    DesiredService service = operation.service();
    probation.awaitDependencies(service, step);
    ContainerRequest request = maker.fresh(service, operation.number());
    makeWay(operation, step, journal);
    step.doing("creating");
    String id = maker.create(service, request, request.name(), service.files());
    if (journal.holdsChanges()) {
      journal.record(step, () -> site.remove(id));
    }
    site.put(containers.inspect(id), id);
    lifecycle.start(service, id, step, journal);
  }

  /** The new container is made first, so a request that the engine refuses stops nothing. */
  void replace(Replace operation, Step step, Journal journal) {
    DesiredService service = operation.service();
    probation.awaitDependencies(service, step);
    Container old = containers.inspect(operation.old().id());
    // Another step may have set it aside already, which clears its policy.
    String policy = Containers.restartOf(Interrupted.isAside(old) ? operation.old() : old);
    ContainerRequest request =
        maker.replacing(service, operation.number(), operation.old(), policy);
    step.doing("creating the replacement");
    List<InjectedFile> files = site.stack().comparer().replacementFiles(service, operation.old());
    String id = maker.create(service, request, Interrupted.standbyName(old, request.name()), files);
    journal.afterUndo(step, () -> site.remove(id));

    step.checkCancelled();

    makeWay(operation, step, journal);
    lifecycle.setAside(old.id(), step, journal);
    journal.record(step, () -> lifecycle.withdraw(id, old), () -> site.remove(old.id()));
    containers.rename(id, request.name());
    Container replacement = containers.inspect(id);
    site.put(replacement, old.id());
    try {
      lifecycle.start(service, id, step, journal);
    } finally {
      boolean ran = journal.trials().stream().anyMatch(trial -> trial.step().equals(step));
      if (ran && !replacement.imageId().equals(old.imageId()) && Cautions.writesData(replacement)) {
        journal.noteUpgraded(service.name());
      }
    }
  }

  /** A tighter limit can kill what runs, so that goes on trial too. */
  void update(Update operation, Step step, Journal journal) {
    containers.update(
        operation.container().id(),
        site.stack().comparer().update(operation.service(), operation.container()));
    Container now = containers.inspect(operation.container().id());
    Lifetime lifetime = site.lifetime(operation.service().name());
    if (operation.container().running()
        && !now.status().equals("paused")
        && lifetime != Lifetime.JOB) {
      journal.trials().add(new Journal.Trial(step, now, lifetime, System.nanoTime()));
    }
  }

  void start(Start operation, Step step, Journal journal) {
    String id = operation.container().id();
    probation.awaitDependencies(operation.service(), step);
    if (!operation.restart() && containers.inspect(id).status().equals("paused")) {
      containers.unpause(id);
      return;
    }
    makeWay(operation, step, journal);
    // Also one that was down: recovery may have started it, ahead of its files and dependencies.
    lifecycle.stop(id, step, journal);
    if (journal.holdsChanges()) {
      journal.record(step, () -> containers.stop(containers.inspect(id)));
    }
    lifecycle.start(operation.service(), id, step, journal);
  }

  void remove(Remove operation, Step step, Journal journal) {
    lifecycle.stop(operation.container().id(), step, journal);
    site.retire(operation.container());
  }

  private void makeWay(OnReplica operation, Step step, Journal journal) {
    operation.inTheWay().forEach(holder -> lifecycle.setAside(holder.id(), step, journal));
  }
}
