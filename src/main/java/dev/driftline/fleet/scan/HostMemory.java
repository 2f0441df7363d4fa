package dev.driftline.fleet.scan;

import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.read.RememberingReader;
import dev.driftline.actual.read.Stale;
import dev.driftline.actual.read.TimedReader;
import dev.driftline.base.StackId;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.drift.report.StackReport;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The last read of a watched host, and what has gone stale since. */
final class HostMemory {
  /** Some changes raise no event, such as an edit of a mounted file. */
  private static final Duration LONGEST = Duration.ofMinutes(5);

  /**
   * What one scan starts from.
   *
   * @param earlier the stacks that are expensive to read, and need no second one
   * @param cache of loads and verdicts, which hold however old they are
   * @param loaded gets this scan's, once it is done with them
   */
  record Recall(
      HostReader reader,
      Map<StackId, StackRead> earlier,
      VerdictCache cache,
      Map<StackId, StackRead> loaded) {
    static Recall nothing(Host host) {
      return new Recall(host.reader(), Map.of(), VerdictCache.OFF, new ConcurrentHashMap<>());
    }
  }

  private final Map<StackId, StackReport> reports = new ConcurrentHashMap<>();
  private final VerdictCache cache = new VerdictCache(true);
  private final String name;
  private RememberingReader reader;
  private Map<StackId, StackRead> loaded = Map.of();
  private Stale stale = Stale.EVERYTHING;
  private Instant wholeAt = Instant.EPOCH;

  HostMemory(Host.Live host) {
    name = host.name();
    reader = new RememberingReader(host.engine(), host.files());
  }

  synchronized void forget(Stale more) {
    stale = stale.and(more);
  }

  /** The last report if this one reads the same, so that a large fleet is not held twice. */
  StackReport shared(StackReport report) {
    return reports.merge(report.id(), report, (last, next) -> last.equals(next) ? last : next);
  }

  /** What goes stale from now on is left to the scan after this one. */
  synchronized Recall recall(boolean afresh, boolean forReport) {
    Instant now = Instant.now();
    if (afresh || Duration.between(wholeAt, now).abs().compareTo(LONGEST) > 0) {
      stale = Stale.EVERYTHING;
      wholeAt = now;
    }
    Map<StackId, StackRead> earlier = stale.has(Stale.Part.SOURCES) ? Map.of() : Map.copyOf(loaded);
    reader = reader.next(stale);
    loaded = new ConcurrentHashMap<>();
    stale = Stale.NOTHING;
    return new Recall(
        new TimedReader(name, reader), earlier, forReport ? cache : VerdictCache.OFF, loaded);
  }
}
