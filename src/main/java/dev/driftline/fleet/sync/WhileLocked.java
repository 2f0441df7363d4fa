package dev.driftline.fleet.sync;

import dev.driftline.drift.apply.HeldLock;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;

/** A listener to which the loss of the lock is a cancellation, so that every wait ends. */
record WhileLocked(HeldLock lock, SyncListener listener) implements SyncListener {
  @Override
  public void step(int step, StepState state, String detail) {
    listener.step(step, state, detail);
  }

  @Override
  public void output(int step, String line) {
    listener.output(step, line);
  }

  /** Without the lock, neither answer could be carried out. */
  @Override
  public boolean confirmRevert(String question) {
    return lock.lost() || listener.confirmRevert(question);
  }

  @Override
  public boolean cancelled() {
    return lock.lost() || listener.cancelled();
  }
}
