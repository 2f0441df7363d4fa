package dev.driftline.drift.report;

import dev.driftline.base.Worded;

/** Does it match? Ordered from best to worst. */
public enum SyncState implements Worded {
  IN_SYNC,
  UNMANAGED,
  MISSING,
  DRIFTED,
  UNKNOWN;

  public SyncState worse(SyncState other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
