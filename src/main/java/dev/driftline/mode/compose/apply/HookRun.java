package dev.driftline.mode.compose.apply;

import dev.driftline.actual.state.Container;
import dev.driftline.drift.apply.Step;
import dev.driftline.mode.compose.plan.ComposeOperation.RunHook;
import dev.driftline.mode.compose.translate.ContainerRequest;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.PreDeploy;
import java.util.Objects;

/** Runs a service's pre-deploy hook in a container of its own. */
final class HookRun {
  private final SyncTarget target;
  private final ContainerMaker maker;

  HookRun(SyncTarget target, ContainerMaker maker) {
    this.target = target;
    this.maker = maker;
  }

  void run(RunHook operation, Step step) {
    DesiredService service = operation.service();
    PreDeploy hook = Objects.requireNonNull(service.preDeploy());

    target.backup().before(operation);
    Container old = operation.old();
    ContainerRequest own =
        old == null
            ? maker.fresh(service, operation.number())
            : maker.replacing(service, operation.number(), old, "no");
    String name = target.stack().context().project() + "-" + service.name() + "-pre-deploy";
    Helpers helpers = new Helpers(target);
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
