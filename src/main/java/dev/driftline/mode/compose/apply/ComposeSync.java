package dev.driftline.mode.compose.apply;

import dev.driftline.actual.backup.Backup;
import dev.driftline.base.Computer;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.mode.api.HostAccess;
import dev.driftline.mode.compose.check.MountCheck;
import dev.driftline.mode.compose.check.Obstacle;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.plan.ComposeOperation;
import dev.driftline.mode.compose.plan.ComposeOperation.BackUp;
import dev.driftline.mode.compose.plan.ComposeOperation.Build;
import dev.driftline.mode.compose.plan.ComposeOperation.OnReplica;
import dev.driftline.mode.compose.plan.ComposeOperation.Pull;
import dev.driftline.mode.compose.plan.ComposeOperation.Recover;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import dev.driftline.mode.compose.plan.Schedule;
import dev.driftline.mode.compose.plan.Schedule.Wait;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs a compose stack's plan by its {@link Schedule}, each operation on a thread of its own. A
 * unit's old containers stay until it has settled, and so have those that it depends on.
 */
public final class ComposeSync {
  private final SyncTarget target;
  private final PlanOptions options;
  private final SyncListener listener;
  private final List<ComposeOperation> operations;
  private final Schedule schedule;
  private final Lifecycle lifecycle;
  private final HealthWait healthWait;
  private final Operations performer;
  private final Failures failures;
  private final Map<String, Unit> units = new LinkedHashMap<>();

  /** By operation. Each ends with false if the sync fails first. */
  private final List<CompletableFuture<Boolean>> ran;

  /** What was last reported of each. */
  private final Map<Integer, StepState> states = new ConcurrentHashMap<>();

  public ComposeSync(
      StackAssessment stack,
      Plan plan,
      HostAccess access,
      Computer computer,
      SyncListener listener) {
    this.options = plan.options();
    this.operations = plan.operations().stream().map(ComposeOperation.class::cast).toList();
    this.listener = listener.oneAtATime(states::put);
    this.target = new SyncTarget(stack, plan, access, this.listener);
    this.failures = target.failures();
    this.schedule = new Schedule(stack, operations);
    this.lifecycle = new Lifecycle(target);
    this.healthWait = new HealthWait(target, computer);
    this.performer = new Operations(target, operations, lifecycle, healthWait, computer);
    this.ran = Stream.generate(CompletableFuture<Boolean>::new).limit(operations.size()).toList();
    indices()
        .forEach(
            at -> units.computeIfAbsent(schedule.unit(at), _ -> new Unit()).operations().add(at));
  }

  /** Throws a {@link SyncFailure} that says what failed and what became of it. */
  public void run() {
    Step last = step(operations.size() - 1);
    if (attempt(
        step(0),
        () -> {
          requireMounts();
          keepImages();
        })) {
      try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
        indices()
            .forEach(at -> {
              List<Wait> waits = schedule.waits(at);
              waits.stream()
                  .map(wait -> unitOf(wait.operation()))
                  .filter(
                      other -> other.operations().getFirst() < unitOf(at).operations().getFirst())
                  .forEach(other -> {
                    unitOf(at).earlier().add(other);
                    unitOf(at).earlier().addAll(other.earlier());
                  });
              threads.execute(() ->
                  ran.get(at)
                      .complete(
                          await(waits, step(at))
                              && attempt(
                                  step(at),
                                  () ->
                                      performer.run(
                                          operations.get(at), step(at), unitOf(at).journal()))));
            });
        units.values().forEach(unit -> threads.execute(() -> finish(unit)));
      }
      // A container that passed early on may have failed while the later steps ran.
      healthWait
          .proved()
          .forEach(start ->
              attempt(
                  start.step(),
                  () -> {
                    if (healthWait.isDisturbed(start)) {
                      healthWait.await(start);
                      start.step().report(StepState.DONE, "");
                    }
                  }));
      attempt(
          last,
          () -> {
            target.forgetNotes();
            target.noteJobs();
            target.backup().end(true);
          });
    }
    if (failures.any()) {
      throw new SyncFailure(giveUp());
    }
  }

  private boolean await(List<Wait> waits, Step step) {
    waits.reversed().stream()
        .filter(wait -> operations.get(wait.operation()) instanceof OnReplica)
        .findFirst()
        .ifPresent(wait ->
            step.report(StepState.QUEUED, "after " + operations.get(wait.operation()).target()));
    boolean reached =
        waits.stream()
            .allMatch(wait ->
                switch (wait.stage()) {
                  case RAN -> ran.get(wait.operation()).join();
                  case HEALTHY ->
                      ran.get(wait.operation()).join()
                          && settles(unitOf(wait.operation()), at -> at == wait.operation());
                  case SETTLED -> unitOf(wait.operation()).settled().join();
                  case CONFIRMED -> unitOf(wait.operation()).confirmed().join();
                });
    Duration delay =
        waits.stream()
            .filter(wait -> states.get(wait.operation()) != StepState.SKIPPED)
            .map(Wait::delay)
            .max(Comparator.naturalOrder())
            .orElse(Duration.ZERO);
    return reached && attempt(step, () -> healthWait.pause(delay, step));
  }

  private void finish(Unit unit) {
    boolean settled =
        unit.operations().stream().allMatch(at -> ran.get(at).join()) && settles(unit, _ -> true);
    unit.settled().complete(settled);
    boolean onTrial =
        !unit.journal().started().isEmpty()
            && !(operations.get(unit.operations().getLast()) instanceof Recover);
    boolean soaks = onTrial && target.access().timing().soak().isPositive();
    Stream<Integer> others =
        indices()
            .filter(other ->
                onTrial
                    && (soaks
                        ? operations.get(other) instanceof OnReplica
                        : unit.operations().stream()
                            .anyMatch(at -> schedule.dependsOn(at, other))));
    unit.confirmed()
        .complete(
            settled
                && others.allMatch(other -> unitOf(other).settled().join())
                && (!soaks
                    || attempt(
                        unit.journal().started().getFirst().step(),
                        () -> healthWait.soak(unit.journal().started())))
                && watch(step(unit.operations().getLast()), unit::confirm));
  }

  /** Watches the containers that some of a unit's operations started. */
  private boolean settles(Unit unit, IntPredicate operation) {
    return unit.journal().started().stream()
        .filter(
            start -> operation.test(start.step().index()) && target.isCurrent(start.container()))
        .allMatch(start -> watch(start.step(), () -> healthWait.await(start)));
  }

  /** Whether {@code work} began before any failure, and succeeded. */
  private boolean attempt(Step step, Runnable work) {
    return !failures.any() && watch(step, work);
  }

  /** As {@link #attempt}, for what must have its say after a failure too. */
  private boolean watch(Step step, Runnable work) {
    try {
      work.run();
      return true;
    } catch (RuntimeException e) {
      failures.add(step, e);
      return false;
    } catch (Error e) {
      failures.add(
          step,
          new IllegalStateException(e)); // or the steps that wait for this one would wait for ever
      return false;
    }
  }

  private String giveUp() {
    String cause = failures.cause();
    String aftermath =
        new Revert(target, lifecycle, healthWait, operations, listener, cause)
            .all(units.values().stream().filter(Unit::isOpen).toList(), schedule);
    target.backup().endAfterFailure();
    indices()
        .filter(at ->
            states.getOrDefault(at, StepState.QUEUED) == StepState.QUEUED
                || states.get(at) == StepState.RUNNING)
        .forEach(at -> step(at).report(StepState.SKIPPED, ""));
    failures.messages().forEach((at, message) -> step(at).report(StepState.FAILED, message));
    List<String> data = target.restore().remarks();
    Backup backup = target.backup().made();
    String unused =
        data.isEmpty() && backup != null
            ? "Backup " + backup.id() + " has the data from before."
            : "";
    return Stream.concat(Stream.of(cause, aftermath, unused), data.stream().distinct())
        .filter(each -> !each.isEmpty())
        .collect(Collectors.joining(" "));
  }

  /** Those that a rollback of this sync would need. */
  private void keepImages() {
    boolean fetches =
        operations.stream().anyMatch(other -> other instanceof Pull || other instanceof Build);
    for (ComposeOperation operation : operations) {
      if (operation instanceof Replace replace
          && (fetches
              || !target
                  .stack()
                  .context()
                  .host()
                  .names(replace.service().image(), replace.old()))) {
        target.backup().keepImageOf(replace.old());
      }
    }
  }

  /** The plan leaves this open where a before_sync command might have made the path. */
  private void requireMounts() {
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

  /** Less the backups, each of which runs within the operation after it. */
  private Stream<Integer> indices() {
    return IntStream.range(0, operations.size())
        .filter(at -> !(operations.get(at) instanceof BackUp))
        .boxed();
  }

  private Unit unitOf(int operation) {
    return Objects.requireNonNull(units.get(schedule.unit(operation)));
  }

  private Step step(int operation) {
    return new Step(operation, listener);
  }
}
