package dev.driftline.drift.report;

import dev.driftline.base.Worded;

/** What a sync does about a finding. */
public enum Remedy implements Worded {
  NONE,
  UPDATE,
  START,
  STOP,
  RECREATE,
  CREATE,
  REMOVE,
  MANUAL
}
