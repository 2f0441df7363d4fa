package dev.driftline.apply;

import dev.driftline.model.DriftlineException;

/** An operation that did not succeed. */
public final class SyncFailure extends DriftlineException {
  public SyncFailure(String message) {
    super(message);
  }
}
