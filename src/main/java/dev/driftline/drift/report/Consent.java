package dev.driftline.drift.report;

import dev.driftline.base.Worded;

/** Something that the operator can agree to, which lifts a {@code manual} remedy. */
public enum Consent implements Worded {
  /** The service may start without the data of a writable mount that changes or goes. */
  MOUNT_CHANGE,
  /** The stack may do without a file that it was deployed with. */
  DROPPED_FILE,
  /** A hand-started container that is in the way may be stopped and renamed. */
  STRAY,
  /** A change may go on although the data at risk cannot be backed up. */
  NO_BACKUP,
  /** An orphan that is in the way may be removed. */
  PRUNE,
  /** Driftline may change a compose project that another manager deployed. */
  TAKE_OVER;

  /**
   * A finding that waits for {@link #NO_BACKUP} has this as its field, followed by the path to
   * skip.
   */
  public static final String SKIPPABLE = "backup.";
}
