package dev.driftline.drift.apply;

/** Follows a sync. It is called on the sync's own thread; a step is an index into the plan. */
public interface SyncListener {
  /** May come many times with {@code RUNNING}, as the detail changes. */
  void step(int step, StepState state, String detail);

  /** A line that a build or a hook printed. */
  void output(int step, String line);

  /** Why no step can begin yet, such as another's lock. Empty once that wait is over. */
  default void waiting(String why) {}

  /** Blocks until the operator says whether to go back to the old container. */
  boolean confirmRevert(String question);

  /** Asked often. Once true, the step under way is undone and the rest are skipped. */
  boolean cancelled();
}
