package dev.driftline.drift.apply;

import dev.driftline.base.Worded;

/** How far one operation has come. */
public enum StepState implements Worded {
  QUEUED,
  RUNNING,
  DONE,
  FAILED,
  /** It ran, and was undone because it or a later step failed. */
  REVERTED,
  SKIPPED
}
