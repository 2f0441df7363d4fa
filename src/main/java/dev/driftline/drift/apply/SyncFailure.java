package dev.driftline.drift.apply;

import dev.driftline.base.DriftlineException;

/** An operation that did not succeed. */
public final class SyncFailure extends DriftlineException {
  public SyncFailure(String message) {
    super(message);
  }
}
