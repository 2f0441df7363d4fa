package dev.driftline.apply;

import dev.driftline.check.ContainerHealth;
import dev.driftline.compose.syntax.Durations;
import dev.driftline.engine.EngineException;
import dev.driftline.engine.Logs;
import dev.driftline.live.Container;
import dev.driftline.model.Desk;
import dev.driftline.plan.ComposeOperation.RunHook;
import dev.driftline.translate.ContainerRequest;
import dev.driftline.translate.DesiredService;
import dev.driftline.translate.PreDeploy;
import java.time.Duration;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/** Runs a service's pre-deploy hook in a container of its own. */
final class HookRun {
  private final Site site;
  private final Probation probation;
  private final ContainerMaker maker;

  HookRun(Site site, Probation probation, Desk desk) {
    this.site = site;
    this.probation = probation;
    this.maker = new ContainerMaker(site, desk);
  }

  void run(RunHook operation, Step step) {
    DesiredService service = operation.service();
    PreDeploy hook = Objects.requireNonNull(service.preDeploy());
    probation.awaitDependencies(service, step);
    Container old = operation.old();
    ContainerRequest own =
        old == null
            ? maker.fresh(service, operation.number())
            : maker.replacing(service, operation.number(), old, "no");
    String name = site.stack().context().project() + "-" + service.name() + "-pre-deploy";
    new Helpers(site)
        .with(
            name,
            () -> maker.complete(service, hook.request(own.body()), name, service.files()),
            id -> follow(id, service.name(), hook.limit(), step));
  }

  private void follow(String id, String service, Duration limit, Step step) {
    step.checkCancelled();
    step.doing("running");
    String subject = "The pre-deploy hook of " + service;
    long start = System.nanoTime();
    BooleanSupplier late = () -> System.nanoTime() - start >= limit.toNanos();
    try {
      site.containers().start(id);
      Logs.follow(site.engine(), id, step::output, limit, step.listener()::cancelled);
    } catch (EngineException e) {
      step.checkCancelled();
      if (!late.getAsBoolean()) {
        throw new SyncFailure(subject + " failed: " + e.getMessage());
      }
    }
    Container now = site.containers().inspect(id);
    while (now.running()) {
      if (late.getAsBoolean()) {
        throw new SyncFailure(
            subject + " did not finish within " + Durations.format(limit.toNanos()) + ".");
      }
      step.pause();
      now = site.containers().inspect(id);
    }
    if (now.exitCode() != 0) {
      throw new SyncFailure(subject + " " + ContainerHealth.ending(now) + ".");
    }
  }
}
