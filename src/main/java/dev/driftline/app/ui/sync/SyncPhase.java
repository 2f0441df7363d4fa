package dev.driftline.app.ui.sync;

import dev.driftline.drift.plan.Plan;

/** How far a request has come. */
public sealed interface SyncPhase {
  SyncRequest request();

  record Planning(SyncRequest request) implements SyncPhase {}

  record NoPlan(SyncRequest request, String why) implements SyncPhase {}

  record Review(SyncRequest request, Plan plan) implements SyncPhase {}

  record Running(SyncRequest request, Plan plan, SyncRun run) implements SyncPhase {}

  record Ended(SyncRequest request, Plan plan, SyncRun run, boolean succeeded, String message)
      implements SyncPhase {}
}
