package dev.driftline.actual.distribution;

import dev.driftline.base.DriftlineException;

/** A registry that refused, or gave no usable answer. The message never quotes the registry. */
public final class RegistryException extends DriftlineException {
  private static final long serialVersionUID = 1;
  private final boolean unreachable;

  public RegistryException(String message) {
    this(message, false);
  }

  public RegistryException(String message, boolean unreachable) {
    super(message);
    this.unreachable = unreachable;
  }

  /** Whether this computer could not talk to it at all. A host still may. */
  public boolean unreachable() {
    return unreachable;
  }
}
