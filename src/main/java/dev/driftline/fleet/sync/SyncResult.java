package dev.driftline.fleet.sync;

import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.plan.Plan;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** How one plan ended, with the last state of each of its operations. */
public record SyncResult(Plan plan, SyncOutcome outcome, List<StepState> steps) {
  public static SyncResult notRun(Plan plan, String why) {
    return new SyncResult(
        plan,
        new SyncOutcome(false, why, plan.before()),
        Collections.nCopies(plan.operations().size(), StepState.SKIPPED));
  }

  /** Whether a change went wrong, as opposed to drift that was left alone. */
  public boolean failed() {
    return !outcome.succeeded()
        && steps.stream().anyMatch(step -> step != StepState.DONE && step != StepState.SKIPPED);
  }

  public boolean changed() {
    return steps.contains(StepState.DONE);
  }

  /** This and a later plan for the same stack, as one. */
  public SyncResult then(SyncResult later) {
    if (!changed()) {
      return later;
    }
    Plan both =
        new Plan(
            plan.before(),
            plan.options(),
            plan.basis(),
            concat(plan.operations(), later.plan.operations()),
            later.plan.leftAlone(),
            concat(plan.cautions(), later.plan.cautions()));
    return new SyncResult(both, later.outcome, concat(steps, later.steps));
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** A word for a sync that did not succeed. */
  public String shortfall() {
    if (failed()) {
      return "Failed";
    }
    return changed() ? "Partly done" : "Not done";
  }
}
