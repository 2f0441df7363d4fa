package dev.driftline.app.ui.sync;

import dev.driftline.base.StackId;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the operator asked to have planned. An empty set of services means the whole stack. */
public record SyncRequest(
    StackId stack, Set<String> services, boolean redeploy, Set<PlanChoice> choices, Goal goal) {

  public SyncRequest(
      StackId stack, Set<String> services, boolean redeploy, Set<PlanChoice> choices) {
    this(stack, services, redeploy, choices, new Goal.Declared());
  }

  public static SyncRequest toward(StackId stack, Goal goal) {
    return new SyncRequest(stack, Set.of(), false, Set.of(), goal);
  }

  /** Those that a sync of all would plan for. */
  public static Set<StackId> outOfSync(Collection<StackReport> stacks) {
    return stacks.stream()
        .filter(stack -> stack.sync() == SyncState.DRIFTED || stack.sync() == SyncState.MISSING)
        .map(StackReport::id)
        .collect(Collectors.toSet());
  }

  /** Whether the choice goes with the goal. */
  boolean admits(PlanChoice choice) {
    return choice == PlanChoice.ACCEPT_NO_BACKUP
        || switch (goal) {
          case Goal.Declared _ -> choice != PlanChoice.WITH_DATA;
          case Goal.Down _, Goal.BackedUp _, Goal.Restored _, Goal.Moved _ -> false;
          case Goal.Rollback _ ->
              choice == PlanChoice.WITH_DATA
                  || choice == PlanChoice.PRUNE
                  || choice == PlanChoice.ACCEPT_MOUNT_CHANGES;
        };
  }

  SyncRequest with(PlanChoice choice, boolean chosen) {
    Set<PlanChoice> changed =
        Stream.of(PlanChoice.values())
            .filter(each -> each == choice ? chosen : choices.contains(each))
            .collect(Collectors.toUnmodifiableSet());
    return new SyncRequest(stack, services, redeploy, changed, goal);
  }

  PlanOptions options() {
    return new PlanOptions(
            services,
            choices.stream().map(PlanChoice::flag).collect(Collectors.toSet()),
            goal,
            null)
        .with(Flag.REDEPLOY, redeploy);
  }

  public String title() {
    String part = services.isEmpty() ? "" : " / " + String.join(", ", new TreeSet<>(services));
    return switch (goal) {
      case Goal.Declared _ ->
          (redeploy ? "Redeploy " : "Sync ") + stack.name() + part + " on " + stack.host();
      case Goal.Down _ -> "Retire " + stack;
      case Goal.BackedUp _ -> "Back up " + stack;
      case Goal.Restored _ -> "Restore " + stack;
      case Goal.Moved move -> "Move " + stack + " to " + move.toHost();
      case Goal.Rollback target -> "Roll back " + stack + " to " + target.describe();
    };
  }
}
