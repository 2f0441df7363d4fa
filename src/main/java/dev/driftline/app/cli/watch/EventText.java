package dev.driftline.app.cli.watch;

import dev.driftline.app.cli.output.Badges;
import dev.driftline.app.cli.output.Line;
import dev.driftline.app.cli.output.Table;
import dev.driftline.app.cli.output.Tone;
import dev.driftline.base.Ages;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.timeline.Change;
import dev.driftline.feature.timeline.Event;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Events for a terminal. */
record EventText(Badges badges) {
  List<Line> table(List<Event> events) {
    if (events.isEmpty()) {
      return List.of(
          Line.of("No change has been recorded. Keep the window open, or run 'driftline watch'."));
    }
    Table table = new Table().heading("WHEN", "STACK", "HOST", "CHANGE", "SIDE", "WHAT");
    for (Event event : events) {
      table.row(
          Line.of(when(event)),
          Line.of(Objects.toString(event.stack(), "-")),
          Line.of(Objects.toString(event.host(), "-")),
          badge(event.change()),
          Line.of(event.reason().side() == null ? "-" : event.reason().side().word()),
          Line.of(event.summary()));
    }
    return table.lines(0);
  }

  Line line(Event event) {
    String where =
        Stream.of(event.stack(), event.host())
            .filter(Objects::nonNull)
            .collect(Collectors.joining(" on "));
    return Line.of(Tone.QUIET, when(event) + "  ")
        .plus(badge(event.change()))
        .plus(Tone.STRONG, where.isEmpty() ? "" : "  " + where)
        .plus("  " + event.summary());
  }

  private static String when(Event event) {
    return (event.reason().exact() ? "" : "before ") + Ages.localTime(event.at());
  }

  private Line badge(Change change) {
    return switch (change) {
      case IN_SYNC, DRIFTED, MISSING, UNKNOWN, UNMANAGED ->
          badges.of(SyncState.valueOf(change.name()));
      case HEALTHY, PROGRESSING, STOPPED, DEGRADED -> badges.of(Health.valueOf(change.name()));
      case REACHABLE -> badges.good(change.label());
      case RESTARTED, REPLACED, SYNC -> Line.of(Tone.ACCENT, "> " + change.label());
      case FIRST_SEEN, UNWATCHED, TEST -> Line.of(Tone.QUIET, "- " + change.label());
    };
  }
}
