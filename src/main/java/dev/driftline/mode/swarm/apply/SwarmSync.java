package dev.driftline.mode.swarm.apply;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.read.SwarmReader;
import dev.driftline.actual.state.SwarmFile;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.SwarmTask;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Timing;
import dev.driftline.mode.swarm.check.SwarmContext;
import dev.driftline.mode.swarm.compare.FileVersions;
import dev.driftline.mode.swarm.compare.SecretHash;
import dev.driftline.mode.swarm.placement.Scheduler;
import dev.driftline.mode.swarm.plan.SwarmOperation;
import dev.driftline.mode.swarm.plan.SwarmOperation.CreateFile;
import dev.driftline.mode.swarm.plan.SwarmOperation.CreateNetwork;
import dev.driftline.mode.swarm.plan.SwarmOperation.Deploy;
import dev.driftline.mode.swarm.plan.SwarmOperation.Relabel;
import dev.driftline.mode.swarm.plan.SwarmOperation.Remove;
import dev.driftline.mode.swarm.spec.DesiredFile;
import dev.driftline.mode.swarm.spec.FileKind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs a swarm stack's plan. All services get their specs before any is waited for, since they may
 * need each other. Undoing a failed update is the job of the service's own policy.
 */
public final class SwarmSync {
  /** Such as while the managers elect a leader. */
  private static final Duration LONGEST_OUTAGE = Duration.ofSeconds(30);

  private final SwarmContext context;
  private final Engine engine;
  private final Computer computer;
  private final SyncListener listener;
  private final List<Rollout> open = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private @Nullable SwarmState beforeDeploys;

  private final Timing timing;

  public SwarmSync(
      SwarmContext context,
      Engine engine,
      Timing timing,
      Computer computer,
      SyncListener listener) {
    this.timing = timing;
    this.context = context;
    this.engine = engine;
    this.computer = computer;
    this.listener = listener;
  }

  /** Throws a {@link SyncFailure} that says what failed. */
  public void run(List<SwarmOperation> operations) {
    for (int index = 0; index < operations.size(); index++) {
      SwarmOperation operation = operations.get(index);
      if (operation instanceof Remove) {
        awaitRollouts(); // nothing goes until all else works
      }
      Step step = new Step(index, listener);
      if (!failures.isEmpty()) {
        step.report(StepState.SKIPPED, "");
        continue;
      }
      try {
        step.checkCancelled();
        step.doing("");
        perform(operation, step);
      } catch (DriftlineException e) {
        fail(
            step,
            e instanceof SyncFailure ? e.getMessage() : operation.target() + ": " + e.getMessage());
      }
    }
    awaitRollouts();
    if (!failures.isEmpty()) {
      throw new SyncFailure(failures.stream().distinct().collect(Collectors.joining(" ")));
    }
  }

  private void perform(SwarmOperation operation, Step step) {
    switch (operation) {
      case CreateNetwork create ->
          engine.post(ApiPath.of("/networks/create"), create.network().request());
      case CreateFile create ->
          engine.post(ApiPath.of("/{}/create", create.file().kind().section()), versioned(create));
      case Relabel(FileKind kind, SwarmFile file, ObjectNode spec) ->
          engine.post(
              ApiPath.of("/{}/{}/update", kind.section(), file.id())
                  .with("version", String.valueOf(file.version())),
              spec);
      case Remove remove -> new ServiceWriter(engine, computer).remove(remove, step);
      case Deploy deploy -> {
        deploy(deploy, step);
        return;
      }
    }
    step.report(StepState.DONE, "");
  }

  private static ObjectNode versioned(CreateFile create) {
    DesiredFile file = create.file();
    ObjectNode spec = file.spec().deepCopy().put("Name", create.name());
    ObjectNode labels = spec.withObject("/Labels").put(FileVersions.VERSION_OF, file.name());
    if (file.kind() == FileKind.SECRET && !file.data().isEmpty()) {
      labels.put(SecretHash.LABEL, SecretHash.of(file));
    }
    return spec;
  }

  private void deploy(Deploy deploy, Step step) {
    if (beforeDeploys == null) {
      beforeDeploys = SwarmReader.read(engine);
    }
    Set<String> earlier =
        beforeDeploys.tasks().stream().map(SwarmTask::id).collect(Collectors.toSet());
    String id = new ServiceWriter(engine, computer).write(deploy, beforeDeploys, step);
    open.add(
        new Rollout(
            id,
            step,
            deploy.action() != Action.UPDATE,
            context.config().jobs().contains(deploy.service()),
            earlier,
            timing,
            Instant.now()));
  }

  private void awaitRollouts() {
    Instant heard = Instant.now();
    while (!open.isEmpty()) {
      try {
        open.getFirst().step().pause();
        SwarmState swarm = SwarmReader.progress(engine, context.namespace());
        heard = Instant.now();
        open.removeIf(rollout -> ended(rollout, swarm));
      } catch (DriftlineException e) {
        if (e instanceof SyncFailure || heard.plus(LONGEST_OUTAGE).isBefore(Instant.now())) {
          open.forEach(rollout ->
              fail(
                  rollout.step(),
                  e.getMessage() + " Swarm carries on with the rollouts that it has begun."));
          open.clear();
        }
      }
    }
  }

  private boolean ended(Rollout rollout, SwarmState swarm) {
    try {
      boolean succeeded = rollout.look(swarm, Instant.now(), this::whyUnplaced);
      if (succeeded) {
        rollout.step().report(StepState.DONE, "");
      }
      return succeeded;
    } catch (SyncFailure e) {
      fail(rollout.step(), e.getMessage());
      return true;
    }
  }

  private String whyUnplaced(SwarmService service) {
    return new Scheduler(SwarmReader.read(engine), context.inventory().networks(), List.of())
        .pending(service.spec(), 1)
        .reasons();
  }

  private void fail(Step step, String cause) {
    step.report(StepState.FAILED, cause);
    failures.add(cause);
  }
}
