package dev.driftline.fleet.logs;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** How far a log has been read, so that another request repeats no line and skips none. */
final class LogPosition {
  /** The latest time of one task or container, and how many of its lines had it. */
  private record Mark(Instant time, int lines) {}

  private final Map<String, Mark> marks = new HashMap<>();
  private Map<String, Mark> toSkip = new HashMap<>();

  /** Call it before each request. Gives the time of the newest line so far. */
  Optional<Instant> resume() {
    toSkip = new HashMap<>(marks);
    return marks.values().stream().map(Mark::time).max(Comparator.naturalOrder());
  }

  /** Whether no earlier request brought this line. */
  boolean advance(String task, Instant time) {
    Mark known = toSkip.get(task);
    if (known != null && time.isBefore(known.time())) {
      return false;
    }
    if (known != null && time.equals(known.time()) && known.lines() > 0) {
      toSkip.put(task, new Mark(time, known.lines() - 1));
      return false;
    }
    marks.merge(
        task,
        new Mark(time, 1),
        (last, next) ->
            last.time().equals(time)
                ? new Mark(time, last.lines() + 1)
                : (last.time().isAfter(time) ? last : next));
    return true;
  }
}
