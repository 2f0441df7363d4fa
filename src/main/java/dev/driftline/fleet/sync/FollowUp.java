package dev.driftline.fleet.sync;

import dev.driftline.base.StackId;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.fleet.scan.Scope;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * Plans again what a round of syncs may have unblocked or outdated. One stack may create another's
 * external network or move a tag that both run, and pruning may free a network. A plan may also go
 * stale while it waits for a lock.
 */
public record FollowUp(BiFunction<Scope, PlanOptions, List<Plan>> planner) {
  /** The plans that have steps, after one round. */
  public List<Plan> after(List<SyncResult> round) {
    return round.stream().anyMatch(SyncResult::failed)
        ? List.of()
        : after(round, round).stream().filter(plan -> !plan.operations().isEmpty()).toList();
  }

  /** {@code all} has each stack's result so far, and {@code round} those of the last round. */
  public List<Plan> after(List<SyncResult> round, Collection<SyncResult> all) {
    Scope scope =
        new Scope(
            all.stream().map(result -> result.plan().stack().name()).collect(Collectors.toSet()),
            all.stream().map(result -> result.plan().stack().host()).collect(Collectors.toSet()),
            Set.of());
    Map<PlanOptions, List<Plan>> fresh = new HashMap<>();
    List<Plan> plans = new ArrayList<>();
    for (SyncResult result : all) {
      if (result.outcome().overtaken()
          || (mayRepeat(result) && round.stream().anyMatch(other -> affects(other, result)))) {
        fresh
            .computeIfAbsent(result.plan().options(), options -> planner.apply(scope, options))
            .stream()
            .filter(plan -> plan.stack().equals(result.plan().stack()))
            .filter(plan -> !plan.operations().isEmpty() || !result.changed())
            .forEach(plans::add);
      }
    }
    return plans;
  }

  private static boolean affects(SyncResult cause, SyncResult result) {
    StackId stack = result.plan().stack();
    if (!cause.changed() || !cause.plan().stack().host().equals(stack.host())) {
      return false;
    }
    if (cause.plan().stack().equals(stack)) {
      return !result.outcome().succeeded() && !cause.plan().leftAlone().isEmpty();
    }
    return !result.outcome().succeeded()
        || cause.plan().operations().stream()
            .anyMatch(step -> step.action() == Action.PULL || step.action() == Action.BUILD);
  }

  /** What is done on request, and not because it differs, is done once. */
  private static boolean mayRepeat(SyncResult result) {
    PlanOptions options = result.plan().options();
    boolean requested =
        options.redeploy()
            || options.pull()
            || options.build()
            || options.has(Flag.RESUME)
            || options.has(Flag.ROTATE_SECRETS);
    return options.goal() instanceof Goal.Declared && !(requested && result.changed());
  }
}
