package dev.driftline.drift.report;

import dev.driftline.base.Worded;

/** Does it work? Ordered from best to worst. */
public enum Health implements Worded {
  HEALTHY,
  PROGRESSING,
  STOPPED,
  DEGRADED,
  UNKNOWN;

  public Health worse(Health other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
