package dev.driftline.base;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the operator, and is shown without a stack trace. */
public class DriftlineException extends RuntimeException {
  public DriftlineException(String message) {
    super(message);
  }

  public DriftlineException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }
}
