package dev.driftline.feature.timeline;

import dev.driftline.base.Worded;

/** A stack's verdict and health in one word, as its strip shows them. */
public enum Condition implements Worded {
  IN_SYNC,
  DRIFTED,
  DEGRADED,
  UNKNOWN,
  UNWATCHED
}
