package dev.driftline.plan;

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

  /** The configuration and the images of an entry of the history. */
  record Rollback(long entry) implements Goal {}
}
