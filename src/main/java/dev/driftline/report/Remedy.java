package dev.driftline.report;

import dev.driftline.model.Worded;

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
