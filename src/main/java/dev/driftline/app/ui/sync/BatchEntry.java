package dev.driftline.app.ui.sync;

import dev.driftline.base.Worded;
import dev.driftline.drift.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One stack of a batch: its plan, and what became of it. */
record BatchEntry(Plan plan, State state, String message, @Nullable SyncRun run) {
  BatchEntry(Plan plan, State state, String message) {
    this(plan, state, message, null);
  }

  /** How far it has come. */
  enum State implements Worded {
    CANNOT_BE_SYNCED,
    NOTHING_TO_DO,
    NEEDS_A_DECISION,
    QUEUED,
    RUNNING,
    DONE,
    FAILED,
    SKIPPED
  }

  static BatchEntry of(Plan plan, Optional<String> refusal) {
    if (SyncViewModel.review(request(plan), List.of(plan)) instanceof SyncPhase.NoPlan unknown) {
      return new BatchEntry(plan, State.CANNOT_BE_SYNCED, unknown.why());
    }
    if (plan.operations().isEmpty()) {
      return new BatchEntry(
          plan, plan.leftAlone().isEmpty() ? State.NOTHING_TO_DO : State.NEEDS_A_DECISION, "");
    }
    return new BatchEntry(
        plan, refusal.isPresent() ? State.CANNOT_BE_SYNCED : State.QUEUED, refusal.orElse(""));
  }

  static SyncRequest request(Plan plan) {
    return new SyncRequest(plan.stack(), Set.of(), false, Set.of());
  }

  BatchEntry moved(State next, String text) {
    return new BatchEntry(plan, next, text, run);
  }
}
