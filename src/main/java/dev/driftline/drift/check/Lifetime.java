package dev.driftline.drift.check;

import dev.driftline.actual.state.Container;

/** Whether a service is meant to exit. */
public enum Lifetime {
  SERVICE,
  /** Its file allows either: it may stay up, or exit 0. */
  EITHER,
  JOB;

  public boolean finished(Container container) {
    return this != SERVICE && container.status().equals("exited") && container.exitCode() == 0;
  }
}
