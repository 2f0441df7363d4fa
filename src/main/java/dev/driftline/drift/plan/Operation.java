package dev.driftline.drift.plan;

import dev.driftline.actual.backup.Backup;
import org.jspecify.annotations.Nullable;

/** One line of a plan. Its words hold no secret. */
public interface Operation {
  Action action();

  /** What it acts on, such as {@code shop-web-1} or {@code network shop_default}. */
  String target();

  String reason();

  /** Whether it hands this service to the scheduler of a swarm or a cluster. */
  default boolean schedules(String service) {
    return false;
  }

  /** The backup that it would make, as far as that is known beforehand. */
  default @Nullable Backup foreseenBackup() {
    return null;
  }
}
