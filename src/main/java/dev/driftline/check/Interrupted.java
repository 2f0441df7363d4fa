package dev.driftline.check;

import dev.driftline.live.Container;

/** A replacement that an earlier sync left beside the container that it was to replace. */
public record Interrupted(Container old, Container replacement) {
  /** Whether the replacement got far enough to keep. Otherwise the old container comes back. */
  public boolean finishable() {
    boolean up =
        replacement.status().equals("running") && !replacement.healthStatus().equals("unhealthy");
    return up && !old.running();
  }

  Container loser() {
    return finishable() ? old : replacement;
  }
}
