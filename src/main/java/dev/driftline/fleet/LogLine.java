package dev.driftline.fleet;

import java.time.Instant;

/**
 * One line that a container printed, masked and without terminal escapes.
 *
 * @param source the container's name, or the swarm service's
 */
public record LogLine(Instant time, String source, String text) {}
