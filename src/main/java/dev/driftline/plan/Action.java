package dev.driftline.plan;

import dev.driftline.model.Worded;

/** What an operation does, as the plan words it. */
public enum Action implements Worded {
  PULL,
  BUILD,
  CREATE,
  UPDATE,
  START,
  RESTART,
  STOP,
  RECREATE,
  REMOVE
}
