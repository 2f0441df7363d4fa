package dev.driftline.fleet;

import dev.driftline.report.StackReport;

/**
 * How a sync ended.
 *
 * @param succeeded whether every operation ran, and what was asked about is now in sync
 * @param after a fresh report on the stack
 */
public record SyncOutcome(boolean succeeded, String message, StackReport after) {}
