package dev.driftline.feature.timeline;

import dev.driftline.base.Worded;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.SyncState;
import java.util.Set;

/** What an event records. Most name the verdict or the health that was entered. */
public enum Change implements Worded {
  IN_SYNC,
  DRIFTED,
  MISSING,
  UNKNOWN,
  /** It is no stack any longer. */
  UNMANAGED,
  HEALTHY,
  PROGRESSING,
  STOPPED,
  DEGRADED,
  /** A lost host answers again. */
  REACHABLE,
  /** A container ended and was started again, too quickly for its health to change. */
  RESTARTED,
  /** A container was replaced, and the verdict stayed. */
  REPLACED,
  /** An entry of the history. */
  SYNC,
  FIRST_SEEN,
  UNWATCHED,
  /** Only ever sent, to try a receiver. */
  TEST;

  static Change of(SyncState sync) {
    return valueOf(sync.name());
  }

  static Change of(Health health) {
    return valueOf(health.name());
  }

  /** Whether something is wrong. */
  public boolean isProblem() {
    return isDrift() || this == DEGRADED || this == UNKNOWN;
  }

  public boolean isDrift() {
    return this == DRIFTED || this == MISSING;
  }

  public boolean isOfVerdict() {
    return isDrift() || this == IN_SYNC || this == REPLACED;
  }

  public boolean isOfHealth() {
    return Set.of(HEALTHY, PROGRESSING, STOPPED, DEGRADED, RESTARTED).contains(this);
  }
}
