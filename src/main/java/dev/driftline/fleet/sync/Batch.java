package dev.driftline.fleet.sync;

import dev.driftline.base.Background;
import dev.driftline.base.ImageReference;
import dev.driftline.base.StackId;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.RunCommand;
import dev.driftline.drift.plan.Timing;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs several stacks' plans side by side, as far as they are independent. A stack goes to one host
 * first, and then to the rest. After a failure no other plan begins.
 */
public record Batch(List<Plan> plans) {
  /** Each holds a lock that beats, and reads its host anew. */
  private static final int AT_ONCE_ON_A_HOST = 4;

  /** The earlier plans that this one waits for. */
  public List<Plan> before(Plan plan) {
    return plans.stream()
        .takeWhile(other -> !other.stack().equals(plan.stack()))
        .filter(other ->
            !other.operations().isEmpty()
                && (other.stack().name().equals(plan.stack().name())
                    ? leads(other)
                    : interferes(other, plan)))
        .toList();
  }

  /** Whether it is its stack's first host. */
  public boolean leads(Plan plan) {
    return plans.stream()
        .filter(other ->
            other.stack().name().equals(plan.stack().name()) && !other.operations().isEmpty())
        .findFirst()
        .filter(other -> other.stack().equals(plan.stack()))
        .isPresent();
  }

  /** The results are in the order of the plans. Only a stack's first host gets the soak time. */
  public List<SyncResult> run(
      Timing timing, BiFunction<Plan, Timing, SyncResult> apply, BooleanSupplier cancelled) {
    Map<StackId, Future<SyncResult>> results = new LinkedHashMap<>();
    Map<String, Semaphore> turns = new HashMap<>();
    AtomicReference<@Nullable StackId> failed = new AtomicReference<>();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Plan plan : plans) {
        List<Future<SyncResult>> earlier =
            before(plan).stream()
                .flatMap(other -> Stream.ofNullable(results.get(other.stack())))
                .toList();
        Semaphore turn =
            turns.computeIfAbsent(plan.stack().host(), _ -> new Semaphore(AT_ONCE_ON_A_HOST, true));
        results.put(
            plan.stack(),
            threads.submit(() -> {
              for (Future<SyncResult> each : earlier) {
                each.get();
              }
              turn.acquire();
              boolean went = false;
              try {
                StackId other = failed.get();
                SyncResult result =
                    cancelled.getAsBoolean()
                        ? SyncResult.notRun(plan, "Not started, as the sync was cancelled.")
                        : (other != null && !plan.operations().isEmpty()
                            ? SyncResult.notRun(plan, "Not started, as " + other + " failed.")
                            : apply.apply(plan, leads(plan) ? timing : timing.withoutSoak()));
                // A first host that was refused has shown nothing about the rest.
                went =
                    !result.failed()
                        && (result.outcome().succeeded()
                            || result.changed()
                            || result.outcome().overtaken()
                            || !hasFollowers(plan));
                return result;
              } finally {
                if (!went) {
                  failed.compareAndSet(null, plan.stack());
                }
                turn.release();
              }
            }));
      }
    }
    results.values().stream()
        .filter(result -> result.state() == Future.State.FAILED)
        .findFirst()
        .ifPresent(result -> {
          throw Background.cause(new ExecutionException(result.exceptionNow()));
        });
    return results.values().stream().map(Future::resultNow).toList();
  }

  private boolean hasFollowers(Plan plan) {
    return leads(plan)
        && plans.stream()
            .anyMatch(other ->
                other.stack().name().equals(plan.stack().name())
                    && !leads(other)
                    && !other.operations().isEmpty());
  }

  private static boolean interferes(Plan one, Plan other) {
    boolean bothRunCommands =
        Stream.of(one, other)
            .allMatch(plan -> plan.operations().stream().anyMatch(RunCommand.class::isInstance));
    return bothRunCommands
        || (one.stack().host().equals(other.stack().host())
            && (!Collections.disjoint(resources(one), resources(other))
                || movesImageOf(one, other)
                || movesImageOf(other, one)));
  }

  private static Set<String> resources(Plan plan) {
    return plan.before().resources().stream()
        .map(resource -> resource.type() + resource.name())
        .collect(Collectors.toSet());
  }

  private static boolean movesImageOf(Plan one, Plan other) {
    return one.operations().stream()
        .filter(step -> step.action() == Action.PULL || step.action() == Action.BUILD)
        .anyMatch(step ->
            other.before().services().stream()
                .anyMatch(service ->
                    service.desiredImage() != null
                        && ImageReference.same(service.desiredImage(), step.target())));
  }
}
