package dev.driftline.fleet.logs;

import dev.driftline.base.DriftlineException;
import dev.driftline.fleet.scan.Scope;

/**
 * Which logs to read.
 *
 * @param container the name of one, which its replacements share; empty for all in scope
 * @param tail how many earlier lines of each container
 * @param follow whether to go on with each new line
 */
public record LogQuery(Scope scope, String container, int tail, boolean follow) {
  public static final int USUAL_TAIL = 2_000;
  public static final int LONGEST_TAIL = 50_000;

  public LogQuery {
    if (tail < 0 || tail > LONGEST_TAIL) {
      throw new DriftlineException("A log can start from 0 to " + LONGEST_TAIL + " lines back.");
    }
  }

  boolean includesService(String service) {
    return scope.services().isEmpty() || scope.services().contains(service);
  }

  boolean includesContainer(String name) {
    return container.isEmpty() || container.equals(name);
  }

  /** A task's name ends in its ID, and its successor has the same name up to there. */
  boolean includesTask(String name) {
    return container.isEmpty()
        || container.startsWith(name.substring(0, name.lastIndexOf('.') + 1));
  }
}
