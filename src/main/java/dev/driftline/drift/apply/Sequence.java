package dev.driftline.drift.apply;

import dev.driftline.base.DriftlineException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Runs operations that cannot be undone, one after another, until one fails. */
public final class Sequence {
  private Sequence() {}

  /** Throws a {@link SyncFailure} that says what failed. */
  public static <T> void run(
      List<T> operations, SyncListener listener, BiConsumer<T, Step> perform) {
    for (int index = 0; index < operations.size(); index++) {
      Step step = new Step(index, listener);
      try {
        step.checkCancelled();
        step.doing("");
        perform.accept(operations.get(index), step);
        step.report(StepState.DONE, "");
      } catch (DriftlineException e) {
        step.report(StepState.FAILED, e.getMessage());
        IntStream.range(index + 1, operations.size())
            .forEach(rest -> listener.step(rest, StepState.SKIPPED, ""));
        throw new SyncFailure(
            e.getMessage() + (index == 0 ? "" : " The earlier steps are not undone."));
      }
    }
  }
}
