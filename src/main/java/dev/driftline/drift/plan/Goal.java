package dev.driftline.drift.plan;

/** The state that a plan leads to. */
public sealed interface Goal {

  /** Whether it stops or removes a stack, as opposed to bringing it up. */
  default boolean halts(boolean parked) {
    return parked || this instanceof Down;
  }

  /** What the files and the workspace declare now. */
  record Declared() implements Goal {}

  /** Nothing of the stack is left but its volumes. */
  record Down() implements Goal {}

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
