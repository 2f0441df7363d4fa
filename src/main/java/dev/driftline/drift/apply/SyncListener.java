package dev.driftline.drift.apply;

import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;

/**
 * Follows a sync. It is called from several threads, but by one at a time; a step is an index into
 * the plan.
 */
public interface SyncListener {
  /** For tidying up, which nobody follows or cancels. */
  SyncListener SILENT =
      new SyncListener() {
        @Override
        public void step(int step, StepState state, String detail) {}

        @Override
        public void output(int step, String line) {}

        @Override
        public boolean confirmRevert(String question) {
          return true;
        }

        @Override
        public boolean cancelled() {
          return false;
        }
      };

  /** May come many times with {@code RUNNING}, as the detail changes. */
  void step(int step, StepState state, String detail);

  /** A line that a build or a hook printed. */
  void output(int step, String line);

  /** Why no step can begin yet, such as another's lock. Empty once that wait is over. */
  default void waiting(String why) {}

  /** Blocks until the operator says whether to go back to the old container. */
  boolean confirmRevert(String question);

  /** Asked often. Once true, what has not settled is undone and the rest is skipped. */
  boolean cancelled();

  /** For steps that run side by side. {@code seen} hears of each state too. */
  default SyncListener oneAtATime(BiConsumer<Integer, StepState> seen) {
    SyncListener outer = this;
    return new SyncListener() {
      @Override
      public synchronized void step(int step, StepState state, String detail) {
        seen.accept(step, state);
        outer.step(step, state, detail);
      }

      @Override
      public synchronized void output(int step, String line) {
        outer.output(step, line);
      }

      @Override
      public synchronized boolean confirmRevert(String question) {
        return outer.confirmRevert(question);
      }

      @Override
      public boolean cancelled() {
        return outer.cancelled();
      }
    };
  }

  /** One that reports each step as another, or not at all where that is negative. */
  default SyncListener renumbered(IntUnaryOperator number) {
    SyncListener outer = this;
    return new SyncListener() {
      @Override
      public void step(int step, StepState state, String detail) {
        if (number.applyAsInt(step) >= 0) {
          outer.step(number.applyAsInt(step), state, detail);
        }
      }

      @Override
      public void output(int step, String line) {
        outer.output(Math.max(0, number.applyAsInt(step)), line);
      }

      @Override
      public void waiting(String why) {
        outer.waiting(why);
      }

      @Override
      public boolean confirmRevert(String question) {
        return outer.confirmRevert(question);
      }

      @Override
      public boolean cancelled() {
        return outer.cancelled();
      }
    };
  }
}
