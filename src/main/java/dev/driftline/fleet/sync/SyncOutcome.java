package dev.driftline.fleet.sync;

import dev.driftline.drift.report.StackReport;

/**
 * How a sync ended.
 *
 * @param succeeded whether every operation ran, and what was asked about is now in sync
 * @param after a fresh report on the stack
 * @param overtaken whether the plan went stale while it waited for another sync's lock
 */
public record SyncOutcome(boolean succeeded, String message, StackReport after, boolean overtaken) {
  public SyncOutcome(boolean succeeded, String message, StackReport after) {
    this(succeeded, message, after, false);
  }

  SyncOutcome asOvertaken() {
    return new SyncOutcome(succeeded, message, after, true);
  }
}
