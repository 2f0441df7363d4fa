package dev.driftline.drift.plan;

import org.jspecify.annotations.Nullable;

/** The state that a plan leads to. */
public sealed interface Goal {

  /** Whether it brings nothing up. */
  default boolean halts(boolean parked) {
    return parked || this instanceof Down || this instanceof BackedUp;
  }

  /** Whether it is about data alone, and leaves drift as it is. */
  default boolean onlyData() {
    return this instanceof BackedUp || this instanceof Restored || this instanceof Moved;
  }

  /** What the files and the workspace declare now. */
  record Declared() implements Goal {}

  /** Nothing of the stack is left but its volumes. */
  record Down() implements Goal {}

  /** Its data is backed up, while the stack is paused or after it has been {@code stopped}. */
  record BackedUp(boolean stopped) implements Goal {}

  /** It runs on another host, with its data. The fleet makes this of the other goals. */
  record Moved(String toHost) implements Goal {}

  /** It runs on the data of a backup, which lies on {@code fromHost} or else on its own host. */
  record Restored(String backup, @Nullable String fromHost) implements Goal {}

  /**
   * The configuration and the images that an entry of the history left, or that ran just before it.
   */
  record Rollback(long entry, boolean before) implements Goal {
    public static Rollback to(long entry) {
      return new Rollback(entry, false);
    }

    public static Rollback undoing(long entry) {
      return new Rollback(entry, true);
    }

    /** Such as {@code entry 4} or {@code what ran before entry 4}. */
    public String describe() {
      return (before ? "what ran before entry " : "entry ") + entry;
    }
  }
}
