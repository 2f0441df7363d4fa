package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.build.DockerBuild;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.registry.Registry;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.mode.api.HostAccess;
import dev.driftline.mode.compose.check.MountCheck;
import dev.driftline.mode.compose.check.Obstacle;
import dev.driftline.mode.compose.check.StackAssessment;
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
import dev.driftline.mode.compose.plan.Units;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs a compose stack's plan. A unit that displaced something is proved and confirmed before the
 * next one begins. What was only created or started is proved at the end, all together.
 */
public final class ComposeSync {
  private final SyncTarget target;
  private final PlanOptions options;
  private final Computer computer;
  private final SyncListener listener;
  private final Lifecycle lifecycle;
  private final HealthWait healthWait;
  private final ReplicaSteps replicas;
  private final Map<String, Journal> open = new LinkedHashMap<>();
  private Step current;

  private final List<ComposeOperation> operations;

  public ComposeSync(
      StackAssessment stack,
      Plan plan,
      HostAccess access,
      Computer computer,
      SyncListener listener) {
    this.options = plan.options();
    this.operations = plan.operations().stream().map(ComposeOperation.class::cast).toList();
    this.target = new SyncTarget(stack, plan, access, listener);
    this.computer = computer;
    this.listener = listener;
    this.lifecycle = new Lifecycle(target);
    this.healthWait = new HealthWait(target, computer);
    this.replicas = new ReplicaSteps(target, lifecycle, healthWait, computer);
    this.current = new Step(0, listener);
  }

  /** Throws a {@link SyncFailure} that says what failed and what became of it. */
  public void run() {
    List<String> units = Units.of(operations);
    Dependants dependants = new Dependants(operations);
    int next = 0;
    try {
      requireMounts(operations);
      keepImages();
      while (next < operations.size()) {
        if (operations.get(next) instanceof BackUp) {
          next++; // the operation after it chooses its moment
        }
        if (operations.get(next) instanceof Remove
            || operations.get(next) instanceof RemoveNetwork) {
          List.copyOf(open.keySet()).forEach(this::settle); // nothing goes until all else works
        }
        String unit = units.get(next);
        current = new Step(next, listener);
        Journal journal = open.computeIfAbsent(unit, key -> new Journal());
        begin(operations.get(next++), journal, dependants);
        if (units.lastIndexOf(unit) < next
            && (journal.holdsChanges() || journal.started().isEmpty())) {
          settle(unit);
        }
      }
      List.copyOf(open.keySet()).forEach(this::settle);
      proveAgain();
      target.forgetNotes();
      target.noteJobs(
          operations.stream()
              .flatMap(each ->
                  each instanceof Restore restore
                      ? restore.backup().finishedJobs().stream()
                      : Stream.empty())
              .collect(Collectors.toSet()));
      target.backup().end(true);
    } catch (RuntimeException e) {
      String cause =
          e instanceof DriftlineException known
              ? known.getMessage()
              : "Driftline itself failed: " + e.getClass().getName() + ".";
      String aftermath = revert(operations.get(current.index()), cause);
      current.report(StepState.FAILED, cause);
      IntStream.range(next, operations.size())
          .forEach(index -> listener.step(index, StepState.SKIPPED, ""));
      target.backup().endAfterFailure();
      List<String> data = target.restore().remarks();
      String unused =
          data.isEmpty() && target.backup().made() instanceof Backup backup
              ? "Backup " + backup.id() + " has the data from before."
              : "";
      throw new SyncFailure(
          Stream.concat(Stream.of(cause, aftermath, unused), data.stream().distinct())
              .filter(each -> !each.isEmpty())
              .collect(Collectors.joining(" ")));
    }
  }

  /** Those that a rollback of this sync would need. */
  private void keepImages() {
    for (ComposeOperation operation : operations) {
      if (operation instanceof Replace replace
          && (operations.stream().anyMatch(other -> other instanceof Pull || other instanceof Build)
              || target
                  .stack()
                  .context()
                  .host()
                  .image(replace.service().image())
                  .filter(image -> image.id().equals(replace.old().imageId()))
                  .isEmpty())) {
        target.backup().keepImageOf(replace.old());
      }
    }
  }

  /** The plan leaves this open where a before_sync command might have made the path. */
  private void requireMounts(List<ComposeOperation> operations) {
    MountCheck mounts = new MountCheck(target.stack().context());
    operations.stream()
        .flatMap(operation ->
            operation instanceof OnReplica step
                ? target.stack().service(step.service().name()).stream()
                : Stream.empty())
        .flatMap(service -> mounts.absent(service).stream())
        .map(Obstacle::finding)
        .filter(finding -> !options.accepts(finding))
        .findFirst()
        .ifPresent(finding -> {
          throw new SyncFailure(finding.message());
        });
  }

  private void begin(ComposeOperation operation, Journal journal, Dependants dependants) {
    Step step = current;
    step.checkCancelled();
    if (replicas.needless(operation)) {
      step.report(StepState.SKIPPED, "not needed");
      return;
    }
    step.doing("");
    journal.steps().add(step);
    if (operation instanceof OnReplica renewal && !(renewal instanceof Start)) {
      dependants
          .of(renewal.service())
          .forEach(dependant -> target.pendingRestarts().add(dependant.id(), step, journal));
    }
    switch (operation) {
      case Sweep sweep -> new Helpers(target).sweep(sweep.helper(), step);
      case Recover recover -> new Recovery(target, lifecycle).run(recover, step, journal);
      case Pull pull ->
          new Registry(target.engine(), computer)
              .pull(pull.image(), pull.platform(), step::doing, listener::cancelled);
      case Build build -> build(build, step);
      case CreateResource create ->
          target
              .engine()
              .post(ApiPath.of("/{}s/create", create.type().word()), create.resource().request());
      case RecreateNetwork network ->
          new NetworkSwap(target, lifecycle, computer).run(network, step, journal);
      case RemoveNetwork remove ->
          target.engine().delete(ApiPath.of("/networks/{}", remove.network().id()));
      case Deliver deliver ->
          new Delivery(target, deliver, dependants.of(deliver)).run(step, journal);
      case BackUp _ -> throw new IllegalStateException("It runs within the next operation.");
      case Restore restore -> target.restore().run(restore, lifecycle, step, journal);
      case RunHook hook -> new HookRun(target, healthWait, computer).run(hook, step);
      case Create create -> replicas.create(create, step, journal);
      case Replace replace -> replicas.replace(replace, step, journal);
      case Update update -> replicas.update(update, step, journal);
      case Start start -> replicas.start(start, step, journal);
      case Remove remove -> replicas.remove(remove, step, journal);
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
    new DockerBuild(target.engine(), computer)
        .run(
            service.image(),
            service.definition().path("build"),
            labels,
            withSecretValues(context.desired().project()),
            operation.pull(),
            step::output,
            listener::cancelled);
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

  private void settle(String unit) {
    Journal journal = Objects.requireNonNull(open.get(unit));
    for (Journal.Started start : journal.started()) {
      if (target.isCurrent(start.container())) {
        current = start.step();
        healthWait.await(start);
      }
    }
    open.remove(unit);
    journal.confirm();
    journal.steps().forEach(step -> step.report(StepState.DONE, ""));
  }

  /** A container that passed early on may have failed while the later steps ran. */
  private void proveAgain() {
    for (Journal.Started start : healthWait.proved()) {
      if (healthWait.isDisturbed(start)) {
        current = start.step();
        healthWait.await(start);
        current.report(StepState.DONE, "");
      }
    }
  }

  private String revert(ComposeOperation failed, String cause) {
    Revert revert = new Revert(target, lifecycle, healthWait, listener, cause);
    Set<String> sentences = new LinkedHashSet<>();
    for (Journal journal : List.copyOf(open.values()).reversed()) {
      if (journal.holdsChanges()
          || (journal.started().isEmpty() && !journal.erasures().isEmpty())) {
        boolean ran = journal.started().stream().anyMatch(start -> start.step().equals(current));
        sentences.add(revert.from(journal, current, ran && replacesJob(failed)));
      } else {
        journal.steps().stream()
            .filter(step -> !step.equals(current))
            .forEach(step -> step.report(StepState.DONE, "started, not watched"));
      }
    }
    return String.join(" ", sentences);
  }

  private boolean replacesJob(ComposeOperation operation) {
    if (operation instanceof Recover recover) {
      return recover.lifetime() == Lifetime.JOB;
    }
    if (!(operation instanceof Replace replace)) {
      return false;
    }
    Lifetime lifetime = target.lifetime(replace.service().name());
    return lifetime == Lifetime.JOB || lifetime.finished(replace.old());
  }
}
