package dev.driftline.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.build.DockerBuild;
import dev.driftline.check.Lifetime;
import dev.driftline.check.MountCheck;
import dev.driftline.check.Obstacle;
import dev.driftline.check.StackAssessment;
import dev.driftline.check.StackContext;
import dev.driftline.compose.Project;
import dev.driftline.engine.ApiPath;
import dev.driftline.engine.Engine;
import dev.driftline.engine.HostFiles;
import dev.driftline.engine.Registry;
import dev.driftline.live.ComposeLabels;
import dev.driftline.live.DriftlineLabels;
import dev.driftline.model.Desk;
import dev.driftline.model.DriftlineException;
import dev.driftline.model.Json;
import dev.driftline.plan.ComposeOperation;
import dev.driftline.plan.ComposeOperation.Build;
import dev.driftline.plan.ComposeOperation.Create;
import dev.driftline.plan.ComposeOperation.CreateResource;
import dev.driftline.plan.ComposeOperation.Deliver;
import dev.driftline.plan.ComposeOperation.OnReplica;
import dev.driftline.plan.ComposeOperation.Pull;
import dev.driftline.plan.ComposeOperation.Recover;
import dev.driftline.plan.ComposeOperation.RecreateNetwork;
import dev.driftline.plan.ComposeOperation.Remove;
import dev.driftline.plan.ComposeOperation.RemoveNetwork;
import dev.driftline.plan.ComposeOperation.Replace;
import dev.driftline.plan.ComposeOperation.RunHook;
import dev.driftline.plan.ComposeOperation.Start;
import dev.driftline.plan.ComposeOperation.Sweep;
import dev.driftline.plan.ComposeOperation.Update;
import dev.driftline.plan.PlanOptions;
import dev.driftline.plan.Units;
import dev.driftline.translate.DesiredService;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs a compose stack's plan. A unit that displaced something is proved and confirmed before the
 * next one begins. What was only created or started is proved at the end, all together.
 */
public final class ComposeSync {
  private final Site site;
  private final PlanOptions options;
  private final Desk desk;
  private final SyncListener listener;
  private final Lifecycle lifecycle;
  private final Probation probation;
  private final ReplicaSteps replicas;
  private final Map<String, Journal> open = new LinkedHashMap<>();
  private Step current;

  public ComposeSync(
      StackAssessment stack,
      PlanOptions options,
      Engine engine,
      HostFiles hostFiles,
      Desk desk,
      SyncListener listener) {
    this.options = options;
    this.site = new Site(stack, engine, hostFiles);
    this.desk = desk;
    this.listener = listener;
    this.lifecycle = new Lifecycle(site);
    this.probation = new Probation(site, desk);
    this.replicas = new ReplicaSteps(site, lifecycle, probation, desk);
    this.current = new Step(0, listener);
  }

  /** Throws a {@link SyncFailure} that says what failed and what became of it. */
  public void run(List<ComposeOperation> operations) {
    List<String> units = Units.of(operations);
    Followers followers = new Followers(operations);
    int next = 0;
    try {
      requireMounts(operations);
      while (next < operations.size()) {
        if (operations.get(next) instanceof Remove
            || operations.get(next) instanceof RemoveNetwork) {
          List.copyOf(open.keySet()).forEach(this::settle); // nothing goes until all else works
        }
        String unit = units.get(next);
        current = new Step(next, listener);
        Journal journal = open.computeIfAbsent(unit, key -> new Journal());
        begin(operations.get(next++), journal, followers);
        if (units.lastIndexOf(unit) < next
            && (journal.holdsChanges() || journal.trials().isEmpty())) {
          settle(unit);
        }
      }
      List.copyOf(open.keySet()).forEach(this::settle);
      proveAgain();
      site.forgetKeptVolumes();
    } catch (RuntimeException e) {
      String cause =
          e instanceof DriftlineException known
              ? known.getMessage()
              : "Driftline itself failed: " + e.getClass().getName() + ".";
      String aftermath = retreat(operations.get(current.index()), cause);
      current.report(StepState.FAILED, cause);
      IntStream.range(next, operations.size())
          .forEach(index -> listener.step(index, StepState.SKIPPED, ""));
      throw new SyncFailure((cause + " " + aftermath).strip());
    }
  }

  /** The plan leaves this open where a before_sync command might have made the path. */
  private void requireMounts(List<ComposeOperation> operations) {
    MountCheck mounts = new MountCheck(site.stack().context());
    operations.stream()
        .flatMap(operation ->
            operation instanceof OnReplica step
                ? site.stack().service(step.service().name()).stream()
                : Stream.empty())
        .flatMap(service -> mounts.absent(service).stream())
        .map(Obstacle::finding)
        .filter(finding -> !options.accepts(finding))
        .findFirst()
        .ifPresent(finding -> {
          throw new SyncFailure(finding.message());
        });
  }

  private void begin(ComposeOperation operation, Journal journal, Followers followers) {
    Step step = current;
    step.checkCancelled();
    if (replicas.needless(operation)) {
      step.report(StepState.SKIPPED, "not needed");
      return;
    }
    step.doing("");
    journal.steps().add(step);
    if (operation instanceof OnReplica renewal && !(renewal instanceof Start)) {
      followers
          .of(renewal.service())
          .forEach(dependant -> site.reminders().add(dependant.id(), step, journal));
    }
    switch (operation) {
      case Sweep sweep -> new Helpers(site).sweep(sweep.helper(), step);
      case Recover recover -> new Recovery(site, lifecycle).run(recover, step, journal);
      case Pull pull ->
          new Registry(site.engine(), desk)
              .pull(pull.image(), pull.platform(), step::doing, listener::cancelled);
      case Build build -> build(build, step);
      case CreateResource create ->
          site.engine()
              .post(ApiPath.of("/{}s/create", create.type().word()), create.resource().request());
      case RecreateNetwork network ->
          new NetworkSwap(site, lifecycle, desk).run(network, step, journal);
      case RemoveNetwork remove ->
          site.engine().delete(ApiPath.of("/networks/{}", remove.network().id()));
      case Deliver deliver -> new Delivery(site, deliver, followers.of(deliver)).run(step, journal);
      case RunHook hook -> new HookRun(site, probation, desk).run(hook, step);
      case Create create -> replicas.create(create, step, journal);
      case Replace replace -> replicas.replace(replace, step, journal);
      case Update update -> replicas.update(update, step, journal);
      case Start start -> replicas.start(start, step, journal);
      case Remove remove -> replicas.remove(remove, step, journal);
    }
  }

  private void build(Build operation, Step step) {
    StackContext context = site.stack().context();
    DesiredService service = operation.service();
    String digest = context.buildDigests().get(service.name());
    Map<String, String> labels =
        new TreeMap<>(
            Map.of(
                ComposeLabels.PROJECT, context.project(), ComposeLabels.SERVICE, service.name()));
    if (digest != null) {
      labels.put(DriftlineLabels.BUILD_CONTEXT, digest);
    }
    new DockerBuild(site.engine(), desk)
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
    for (Journal.Trial trial : journal.trials()) {
      if (site.isCurrent(trial.container())) {
        current = trial.step();
        probation.await(trial);
      }
    }
    open.remove(unit);
    journal.confirm();
    journal.steps().forEach(step -> step.report(StepState.DONE, ""));
  }

  /** A container that passed early on may have failed while the later steps ran. */
  private void proveAgain() {
    for (Journal.Trial trial : probation.proved()) {
      if (probation.isDisturbed(trial)) {
        current = trial.step();
        probation.await(trial);
        current.report(StepState.DONE, "");
      }
    }
  }

  private String retreat(ComposeOperation failed, String cause) {
    Retreat retreat = new Retreat(site, lifecycle, listener, cause);
    Set<String> sentences = new LinkedHashSet<>();
    for (Journal journal : List.copyOf(open.values()).reversed()) {
      if (journal.holdsChanges() || (journal.trials().isEmpty() && !journal.erasures().isEmpty())) {
        boolean ran = journal.trials().stream().anyMatch(trial -> trial.step().equals(current));
        sentences.add(retreat.from(journal, current, ran && replacesJob(failed)));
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
    Lifetime lifetime = site.lifetime(replace.service().name());
    return lifetime == Lifetime.JOB || lifetime.finished(replace.old());
  }
}
