package dev.driftline.app.ui.console;

import dev.driftline.app.ui.state.Threads;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.fleet.Console;
import dev.driftline.fleet.LogLine;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The newest lines of a service or a container, in the order of their times. */
final class LogViewModel implements AutoCloseable {
  static final int KEPT_LINES = 10_000;
  private static final int KEPT_CHARACTERS = 2_000;
  private static final Duration GATHER = Duration.ofMillis(150);

  private final Threads threads;
  private final Executor gathered;
  private final boolean severalSources;
  private final DateTimeFormatter clock =
      DateTimeFormatter.ofPattern("MMM dd HH:mm:ss", Locale.ENGLISH)
          .withZone(ZoneId.systemDefault());
  private final Deque<LogLine> arrived = new ArrayDeque<>();
  private final List<Instant> times = new ArrayList<>();
  private final ObservableList<String> lines = FXCollections.observableArrayList();
  private final StringProperty status = new SimpleStringProperty("Following");
  private final FutureTask<Boolean> following;

  LogViewModel(Console console, Target target, Threads threads) {
    this.threads = threads;
    gathered = threads.after(GATHER);
    severalSources = target.containers().size() > 1 && !target.inSwarm();
    String service = target.subject().owningService().map(ServiceReport::name).orElse("");
    following =
        new FutureTask<>(
            () ->
                follow(() ->
                    console.followLogs(
                        target.stack(), service, target.containerIds(), this::accept)),
            true);
    threads.background().execute(following);
  }

  ObservableList<String> lines() {
    return lines;
  }

  ObservableValue<String> status() {
    return status;
  }

  @Override
  public void close() {
    following.cancel(true);
  }

  private void follow(Runnable logs) {
    new Threads(Runnable::run, threads.ui())
        .run(
            () -> {
              logs.run();
              return "Ended, as nothing runs";
            },
            status::set,
            error -> status.set(error.getMessage()));
  }

  /** A flood costs the window one update for each moment, and no more memory than it keeps. */
  private synchronized void accept(LogLine line) {
    if (arrived.size() == KEPT_LINES) {
      arrived.removeFirst();
    }
    String text = line.text();
    arrived.add(
        text.length() > KEPT_CHARACTERS
            ? new LogLine(line.time(), line.source(), text.substring(0, KEPT_CHARACTERS) + "…")
            : line);
    if (arrived.size() == 1) {
      gathered.execute(this::show);
    }
  }

  private synchronized List<LogLine> take() {
    List<LogLine> taken = arrived.stream().sorted(Comparator.comparing(LogLine::time)).toList();
    arrived.clear();
    return taken;
  }

  private void show() {
    List<LogLine> fresh = take();
    int late = 0;
    for (;
        late < fresh.size() && !times.isEmpty() && fresh.get(late).time().isBefore(times.getLast());
        late++) {
      int found = Collections.binarySearch(times, fresh.get(late).time());
      int at = found < 0 ? -found - 1 : found + 1;
      times.add(at, fresh.get(late).time());
      lines.add(at, text(fresh.get(late)));
    }
    List<LogLine> newest = fresh.subList(late, fresh.size());
    newest.forEach(line -> times.add(line.time()));
    lines.addAll(newest.stream().map(this::text).toList());
    int surplus = Math.max(0, lines.size() - KEPT_LINES);
    times.subList(0, surplus).clear();
    lines.remove(0, surplus);
  }

  private String text(LogLine line) {
    return clock.format(line.time())
        + "  "
        + (severalSources ? line.source() + "  " : "")
        + line.text();
  }
}
