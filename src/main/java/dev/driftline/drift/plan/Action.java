package dev.driftline.drift.plan;

import dev.driftline.base.Worded;

/** What an operation does, as the plan words it. */
public enum Action implements Worded {
  RUN,
  PULL,
  BUILD,
  BACKUP,
  RESTORE,
  DELIVER,
  CREATE,
  UPDATE,
  START,
  RESTART,
  STOP,
  RECREATE,
  REMOVE
}
