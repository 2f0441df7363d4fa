package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.build.DockerBuild;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.registry.Registry;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.StepState;
import dev.driftline.mode.compose.check.StackContext;
import dev.driftline.mode.compose.plan.ComposeOperation;
import dev.driftline.mode.compose.plan.ComposeOperation.BackUp;
import dev.driftline.mode.compose.plan.ComposeOperation.Build;
import dev.driftline.mode.compose.plan.ComposeOperation.Create;
import dev.driftline.mode.compose.plan.ComposeOperation.CreateResource;
import dev.driftline.mode.compose.plan.ComposeOperation.Deliver;
import dev.driftline.mode.compose.plan.ComposeOperation.OnReplica;
import dev.driftline.mode.compose.plan.ComposeOperation.Pull;
import dev.driftline.mode.compose.plan.ComposeOperation.Recover;
import dev.driftline.mode.compose.plan.ComposeOperation.RecreateNetwork;
import dev.driftline.mode.compose.plan.ComposeOperation.Remove;
import dev.driftline.mode.compose.plan.ComposeOperation.RemoveNetwork;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import dev.driftline.mode.compose.plan.ComposeOperation.Restore;
import dev.driftline.mode.compose.plan.ComposeOperation.RunHook;
import dev.driftline.mode.compose.plan.ComposeOperation.Start;
import dev.driftline.mode.compose.plan.ComposeOperation.Sweep;
import dev.driftline.mode.compose.plan.ComposeOperation.Update;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** Carries out single operations of a plan. */
final class Operations {
  private final SyncTarget target;
  private final Lifecycle lifecycle;
  private final HealthWait healthWait;
  private final Computer computer;
  private final ContainerMaker maker;
  private final ReplicaSteps replicas;
  private final Dependants dependants;

  Operations(
      SyncTarget target,
      List<ComposeOperation> plan,
      Lifecycle lifecycle,
      HealthWait healthWait,
      Computer computer) {
    this.target = target;
    this.lifecycle = lifecycle;
    this.healthWait = healthWait;
    this.computer = computer;
    this.maker =
        new ContainerMaker(
            target,
            computer,
            plan.stream()
                .flatMap(each ->
                    each instanceof Create || each instanceof Replace
                        ? Stream.of(((OnReplica) each).service())
                        : Stream.empty())
                .distinct()
                .toList());
    this.replicas = new ReplicaSteps(target, lifecycle, healthWait, maker);
    this.dependants = new Dependants(plan);
  }

  /**
   * Waits for the conditions of its service's {@code depends_on}, and for its turn on the host's
   * connections.
   */
  void run(ComposeOperation operation, Step step, Journal journal) {
    step.checkCancelled();
    if (replicas.needless(operation)) {
      step.report(StepState.SKIPPED, "not needed");
      return;
    }
    if (operation instanceof OnReplica replica) {
      healthWait.awaitDependencies(replica.service(), step);
    }
    if (operation instanceof RunHook hook) {
      healthWait.awaitDependencies(hook.service(), step);
    }
    Semaphore turns = target.engine().steps();
    turns.acquireUninterruptibly();
    try {
      target.failures().stopIfAny();
      step.checkCancelled();
      step.doing("");
      journal.steps().add(step);
      perform(operation, step, journal);
    } finally {
      turns.release();
    }
  }

  private void perform(ComposeOperation operation, Step step, Journal journal) {
    if (operation instanceof OnReplica renewal && !(renewal instanceof Start)) {
      dependants
          .of(renewal.service())
          .forEach(dependant -> target.pendingRestarts().add(dependant.id(), step, journal));
    }
    switch (operation) {
      case Sweep sweep -> new Helpers(target).sweep(sweep.helper(), step);
      case Recover recover -> new Recovery(target, lifecycle).run(recover, step, journal);
      case Pull pull -> pull(pull, step);
      case Build build -> build(build, step);
      case CreateResource create ->
          target
              .engine()
              .post(ApiPath.of("/{}s/create", create.type().word()), create.resource().request());
      case RecreateNetwork network ->
          new NetworkSwap(target, lifecycle, maker).run(network, step, journal);
      case RemoveNetwork remove ->
          target.engine().delete(ApiPath.of("/networks/{}", remove.network().id()));
      case Deliver deliver ->
          new Delivery(target, deliver, dependants.of(deliver)).run(step, journal);
      case BackUp _ -> throw new IllegalStateException("It runs within the next operation.");
      case Restore restore -> target.restore().run(restore, lifecycle, step, journal);
      case RunHook hook -> new HookRun(target, maker).run(hook, step);
      case Create create -> replicas.create(create, step, journal);
      case Replace replace -> replicas.replace(replace, step, journal);
      case Update update -> replicas.update(update, step, journal);
      case Start start -> replicas.start(start, step, journal);
      case Remove remove -> replicas.remove(remove, step, journal);
    }
  }

  private void pull(Pull pull, Step step) {
    Build fallback = pull.fallback();
    try {
      new Registry(target.engine(), computer)
          .pull(pull.image(), pull.platform(), step::doing, step.listener()::cancelled);
    } catch (EngineException e) {
      step.checkCancelled();
      if (fallback == null) {
        throw e;
      }
      step.output(e.getMessage() + " It is built instead.");
      build(fallback, step);
      return;
    }
    if (fallback != null) {
      // One that Driftline built from other files would be drift at once.
      String built = maker.image(fallback.service()).label(DriftlineLabels.BUILD_CONTEXT);
      String digest =
          target.stack().context().buildDigests().getOrDefault(fallback.service().name(), built);
      if (!built.isEmpty() && !built.equals(digest)) {
        step.output("The registry's image was built from other files, so it is built again.");
        build(fallback, step);
      }
    }
  }

  private void build(Build operation, Step step) {
    StackContext context = target.stack().context();
    DesiredService service = operation.service();
    String digest = context.buildDigests().get(service.name());
    Map<String, String> labels =
        new TreeMap<>(
            Map.of(
                ComposeLabels.PROJECT, context.project(), ComposeLabels.SERVICE, service.name()));
    if (digest != null) {
      labels.put(DriftlineLabels.BUILD_CONTEXT, digest);
    }
    boolean onHost = context.config().source().location().isOnHost();
    new DockerBuild(target.engine(), computer, onHost ? target.hostFiles().ofStacks() : null)
        .run(
            service.image(),
            service.build(),
            labels,
            withSecretValues(context.desired().project()),
            operation.pull(),
            step::output,
            step.listener()::cancelled);
  }

  /** A build secret may come from a variable, which the model only names. */
  private static JsonNode withSecretValues(Project project) {
    ObjectNode model = project.model().deepCopy();
    for (JsonNode secret : model.path("secrets")) {
      String value = project.variables().get(Json.text(secret.path("environment")));
      if (value != null) {
        ((ObjectNode) secret).put("content", value);
      }
    }
    return model;
  }
}
