package dev.driftline.apply;

import dev.driftline.live.Container;
import dev.driftline.model.Desk;
import dev.driftline.plan.ComposeOperation.RunHook;
import dev.driftline.translate.ContainerRequest;
import dev.driftline.translate.DesiredService;
import dev.driftline.translate.PreDeploy;
import java.util.Objects;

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
    Helpers helpers = new Helpers(site);
    helpers.with(
        name,
        () ->
            maker.complete(
                service,
                helpers.label(hook.request(own.body()), "pre-deploy", hook.limit()),
                name,
                service.files()),
        id -> helpers.runToEnd(id, "The pre-deploy hook of " + service.name(), hook.limit(), step));
  }
}
