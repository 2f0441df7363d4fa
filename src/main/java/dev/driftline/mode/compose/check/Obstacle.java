package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.Container;
import dev.driftline.drift.report.Finding;
import org.jspecify.annotations.Nullable;

/**
 * Something that keeps a service from getting a new container.
 *
 * @param stopsStart whether it also keeps an existing container from starting
 * @param holder the container in the way, if a plan may move it: one of the stack's own, or a stray
 */
public record Obstacle(
    String service, Finding finding, boolean stopsStart, @Nullable Container holder) {
  static Obstacle to(String service, Finding finding) {
    return new Obstacle(service, finding.forService(service), false, null);
  }
}
