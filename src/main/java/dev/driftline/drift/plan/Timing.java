package dev.driftline.drift.plan;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long a plan's new containers are watched.
 *
 * @param soak for which they must stay up, all together, before the old ones go
 * @param timeout for any one wait for health; null for none
 */
public record Timing(Duration soak, @Nullable Duration timeout) {
  public static final Timing DEFAULT = new Timing(Duration.ZERO, null);

  public Timing withoutSoak() {
    return new Timing(Duration.ZERO, timeout);
  }

  public boolean isOver(Duration waited) {
    return timeout != null && waited.compareTo(timeout) > 0;
  }
}
