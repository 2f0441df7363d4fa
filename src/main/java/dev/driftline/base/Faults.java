package dev.driftline.base;

import java.util.Arrays;

/** Words for any failure. */
public final class Faults {
  private Faults() {}

  /**
   * An unexpected exception is logged. Its message may quote a secret, so only its place is given.
   */
  public static String describe(Throwable fault) {
    if (fault instanceof DriftlineException known) {
      Log.debug("reported {}", known);
      return known.getMessage();
    }
    String place =
        Arrays.stream(fault.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.driftline."))
            .findFirst()
            .map(frame -> " in " + frame.getFileName() + ":" + frame.getLineNumber())
            .orElse("");
    return "Unexpected %s%s. Please report it%s"
        .formatted(
            fault.getClass().getSimpleName(),
            place,
            Log.fault(fault).map(file -> ", with the log in " + file).orElse("."));
  }
}
