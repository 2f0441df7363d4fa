package dev.driftline.drift.apply;

import java.time.Duration;

/** One operation's line in the progress display. */
public record Step(int index, SyncListener listener) {
  public static final Duration POLL = Duration.ofMillis(200);

  public void report(StepState state, String detail) {
    listener.step(index, state, detail);
  }

  public void doing(String detail) {
    report(StepState.RUNNING, detail);
  }

  public void output(String line) {
    listener.output(index, line);
  }

  public void checkCancelled() {
    if (listener.cancelled()) {
      throw new SyncFailure("The sync was cancelled.");
    }
  }

  /** Waits a moment before the next look at the host. */
  public void pause() {
    pause(POLL);
  }

  public void pause(Duration time) {
    checkCancelled();
    try {
      Thread.sleep(time);
    } catch (InterruptedException e) {
      // The flag stays clear, or the undo that follows could not reach the host.
      throw new SyncFailure("The sync was interrupted.");
    }
  }
}
