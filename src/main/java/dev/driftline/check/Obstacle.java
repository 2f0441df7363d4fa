package dev.driftline.check;

import dev.driftline.live.Container;
import dev.driftline.report.Finding;
import org.jspecify.annotations.Nullable;

/**
 * Something that keeps a service from getting a new container.
 *
 * @param stopsStart whether it also keeps an existing container from starting
 * @param holder the stack's own container that is in the way, which a plan may be moving anyway
 */
public record Obstacle(
    String service, Finding finding, boolean stopsStart, @Nullable Container holder) {
  static Obstacle to(String service, Finding finding) {
    return new Obstacle(service, finding.forService(service), false, null);
  }
}
