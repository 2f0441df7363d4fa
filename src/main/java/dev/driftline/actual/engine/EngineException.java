package dev.driftline.actual.engine;

import dev.driftline.base.DriftlineException;
import org.jspecify.annotations.Nullable;

/** A request that the engine refused, or a host that could not be reached. */
public final class EngineException extends DriftlineException {
  private final int status;

  public EngineException(String message) {
    this(0, message);
  }

  public EngineException(int status, String message) {
    super(message);
    this.status = status;
  }

  public EngineException(String message, @Nullable Throwable cause) {
    super(message, cause);
    this.status = 0;
  }

  /** Whether the engine has no such object. A 404 from a router or a proxy says nothing of that. */
  public boolean saysAbsent() {
    return status == 404 && !getMessage().matches("(?i)(404 )?(page )?not found|.* HTTP 404\\.");
  }

  /** The HTTP status; 0 when no answer came. */
  public int status() {
    return status;
  }
}
