package dev.driftline.drift.report.swarm;

import dev.driftline.base.Worded;
import java.time.Instant;
import java.util.function.UnaryOperator;

/**
 * One task of a swarm service, past or present.
 *
 * @param slot the replica that it serves: a number, or in a global service its node
 * @param node empty until it is placed
 * @param state Swarm's own word
 * @param since when it reached that state
 * @param current whether it has the service's present spec
 */
public record TaskReport(
    String id,
    String slot,
    String node,
    Phase phase,
    String state,
    String error,
    Instant created,
    Instant since,
    boolean current) {

  /** Swarm's states, by what they mean to an operator. */
  public enum Phase implements Worded {
    PENDING,
    STARTING,
    RUNNING,
    FINISHED,
    STOPPED,
    FAILED,
    /** Its node is down, so what it last reported no longer counts. */
    LOST;

    public boolean live() {
      return this == PENDING || this == STARTING || this == RUNNING;
    }
  }

  public TaskReport reworded(UnaryOperator<String> words) {
    return new TaskReport(
        id, slot, node, phase, state, words.apply(error), created, since, current);
  }
}
