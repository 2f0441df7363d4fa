package dev.driftline.base.process;

import dev.driftline.base.DriftlineException;
import org.jspecify.annotations.Nullable;

/** A program did not start, or did not run to its end. */
public final class ProgramException extends DriftlineException {
  private final String reason;

  ProgramException(ProcessBuilder program, String reason, @Nullable Throwable cause) {
    super(program.command().getFirst() + " " + reason + ".", cause);
    this.reason = reason;
  }

  /** Completes a sentence about the program, as in "timed out after 60 s". */
  public String reason() {
    return reason;
  }
}
