package dev.driftline.report;

import dev.driftline.model.Worded;

/** Something that the operator can agree to, which lifts a {@code manual} remedy. */
public enum Consent implements Worded {
  /** The service may start without the data of a writable mount that changes or goes. */
  MOUNT_CHANGE,
  /** Driftline may change a compose project that another manager deployed. */
  TAKE_OVER
}
