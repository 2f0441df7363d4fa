package dev.driftline.drift.report.swarm;

import dev.driftline.base.Worded;
import java.time.Instant;

/**
 * A swarm service's latest update.
 *
 * @param updated how many replicas run the present spec
 */
public record RolloutReport(State state, int updated, int total, Instant started) {
  /** The field of the finding that says that an update is paused. */
  public static final String PAUSE_FIELD = "update.paused";

  /** How far it has come. */
  public enum State implements Worded {
    UPDATING,
    PAUSED,
    COMPLETED,
    ROLLING_BACK,
    ROLLBACK_PAUSED,
    ROLLED_BACK;

    public boolean underWay() {
      return this == UPDATING || this == ROLLING_BACK;
    }

    public boolean paused() {
      return this == PAUSED || this == ROLLBACK_PAUSED;
    }
  }
}
