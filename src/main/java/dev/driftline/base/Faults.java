package dev.driftline.base;

import java.util.Arrays;

/** Words for a failure that must stay within one stack or host. */
public final class Faults {
  private Faults() {}

  /** An unforeseen exception's own message may quote a secret, so only its place is given. */
  public static String describe(Throwable fault) {
    if (fault instanceof DriftlineException known) {
      return known.getMessage();
    }
    String place =
        Arrays.stream(fault.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.driftline."))
            .findFirst()
            .map(frame -> " in " + frame.getFileName() + ":" + frame.getLineNumber())
            .orElse("");
    return "Driftline could not make sense of this ("
        + fault.getClass().getSimpleName()
        + place
        + "). Please report it.";
  }
}
