package dev.driftline.mode.swarm.health;

import dev.driftline.actual.state.SwarmTask;
import dev.driftline.drift.report.swarm.TaskReport;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A slot whose tasks keep failing. Swarm keeps only a few tasks for each slot, so the count is a
 * lower bound, and the rhythm of the failures says whether they are over.
 */
public record CrashLoop(int count, Duration period, SwarmTask last) {
  /** Failures further apart than this have nothing to do with each other. */
  private static final Duration LONGEST_PERIOD = Duration.ofHours(6);

  /** Two failures make a loop only when they are this close. */
  private static final Duration LONGEST_PAIR = Duration.ofMinutes(2);

  private static final Duration SHORTEST_CALM = Duration.ofSeconds(10);

  /** One for each replica that is in a loop. {@code now} is on the manager's clock. */
  public static List<CrashLoop> all(TaskHistory history, Instant now) {
    return history.currentSlots().stream()
        .filter(slot -> slot.stream().anyMatch(task -> !task.retired()))
        .flatMap(slot -> in(slot, history, now).stream())
        .toList();
  }

  /** Whether a few minutes will tell if it is over. */
  public boolean fast() {
    return period.compareTo(LONGEST_PAIR) <= 0;
  }

  /** {@code slot} has only the tasks of the present spec. */
  private static Optional<CrashLoop> in(List<SwarmTask> slot, TaskHistory history, Instant now) {
    List<SwarmTask> streak = new ArrayList<>();
    for (SwarmTask task : slot.reversed()) {
      TaskReport.Phase phase = history.phase(task);
      boolean unrelated =
          !streak.isEmpty()
              && Duration.between(task.since(), streak.getLast().since()).compareTo(LONGEST_PERIOD)
                  > 0;
      if (phase == TaskReport.Phase.FINISHED || unrelated) {
        break;
      }
      if (phase == TaskReport.Phase.FAILED) {
        streak.add(task);
      }
    }
    // Failures long before the latest ones would stretch the period, and the calm that ends it.
    while (streak.size() > 2
        && gap(streak, streak.size() - 2)
                .compareTo(gap(streak, 0).plus(SHORTEST_CALM).multipliedBy(10))
            > 0) {
      streak.removeLast();
    }
    if (streak.size() < 2 || (streak.size() == 2 && gap(streak, 0).compareTo(LONGEST_PAIR) > 0)) {
      return Optional.empty();
    }
    SwarmTask last = streak.getFirst();
    Duration period =
        Duration.between(streak.getLast().since(), last.since()).dividedBy(streak.size() - 1);
    Duration calm = Collections.max(List.of(SHORTEST_CALM, period.multipliedBy(5).dividedBy(2)));
    boolean recovered =
        slot.stream()
            .anyMatch(task ->
                history.phase(task) == TaskReport.Phase.RUNNING
                    && last.since().plus(calm).isBefore(now)
                    && task.since().plus(period).isBefore(now));
    return recovered ? Optional.empty() : Optional.of(new CrashLoop(streak.size(), period, last));
  }

  private static Duration gap(List<SwarmTask> newestFirst, int index) {
    return Duration.between(newestFirst.get(index + 1).since(), newestFirst.get(index).since());
  }
}
