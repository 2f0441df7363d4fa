package dev.driftline.fleet.logs;

import java.time.Instant;

/**
 * One line that a container printed, masked and without terminal escapes.
 *
 * @param time by its host's clock
 * @param error whether it went to standard error
 */
public record LogLine(Instant time, Source source, boolean error, String text) {
  /** Who printed it. For a swarm's task, the host is its node. */
  public record Source(String host, String service, String container) {}
}
