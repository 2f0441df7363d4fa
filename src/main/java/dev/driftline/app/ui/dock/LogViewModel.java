package dev.driftline.app.ui.dock;

import dev.driftline.app.ui.kit.ShowLogs;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.state.Words;
import dev.driftline.base.Faults;
import dev.driftline.fleet.Console;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.logs.LogLine;
import dev.driftline.fleet.logs.LogListener;
import dev.driftline.fleet.logs.LogQuery;
import dev.driftline.fleet.scan.Scope;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** One tab of the dock: the lines of a stack, a service or a container, searched and paused. */
final class LogViewModel implements AutoCloseable {
  /** A flood costs the window one update in this time. */
  private static final Duration GATHER = Duration.ofMillis(200);

  private static final DateTimeFormatter FULL_TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT)
          .withZone(ZoneId.systemDefault());

  final ShowLogs.Of subject;
  final StringProperty search = new SimpleStringProperty("");
  final BooleanProperty paused = new SimpleBooleanProperty();
  final BooleanProperty allHosts = new SimpleBooleanProperty();

  /** While it is not, lines are only collected. */
  final BooleanProperty shown = new SimpleBooleanProperty();

  private final Threads threads;
  private final ObservableList<LogLine> lines = FXCollections.observableArrayList();
  private final StringProperty status = new SimpleStringProperty("");
  private final StringProperty count = new SimpleStringProperty("");
  private final BooleanProperty troubled = new SimpleBooleanProperty();

  /** Numbered as they first print, which decides their colours. */
  private final Map<LogLine.Source, Integer> sources = new LinkedHashMap<>();

  private List<LogLine> kept = List.of();
  private long addedWhenTaken;
  private boolean severalHosts;
  private int widestSource;
  private Fleet fleet;
  private Following following;

  LogViewModel(Fleet fleet, ShowLogs.Of subject, boolean onAllHosts, Threads threads) {
    this.fleet = fleet;
    this.subject = subject;
    this.threads = threads;
    allHosts.set(onAllHosts);
    following = new Following();
    following.start();
    allHosts.subscribe(() -> followOn(this.fleet));
    search.subscribe(this::filter);
    paused.subscribe(this::update);
    shown.subscribe(this::update);
  }

  /** Starts afresh, as when the workspace has been opened again. */
  void followOn(Fleet other) {
    close();
    fleet = other;
    sources.clear();
    following = new Following();
    following.start();
    addedWhenTaken = -1;
    paused.set(false);
    update();
  }

  String title() {
    String stack = subject.stack().name();
    return !subject.container().isEmpty()
        ? subject.container()
        : (subject.service().isEmpty() ? stack : stack + " / " + subject.service());
  }

  /** Those that match the search. */
  ObservableList<LogLine> lines() {
    return lines;
  }

  ObservableValue<String> status() {
    return status;
  }

  ObservableValue<Boolean> troubled() {
    return troubled;
  }

  ObservableValue<String> count() {
    return count;
  }

  int numberOf(LogLine.Source source) {
    return sources.getOrDefault(source, 0);
  }

  /** Padded, so that the lines' texts start below each other. */
  String nameOf(LogLine.Source source) {
    String name = (severalHosts ? source.host() + "/" : "") + shortName(source);
    return name + " ".repeat(Math.max(0, widestSource - name.length()));
  }

  /** For a file or the clipboard. */
  static String asText(List<LogLine> lines) {
    return lines.stream()
        .map(line ->
            FULL_TIME.format(line.time())
                + " "
                + line.source().host()
                + "/"
                + line.source().container()
                + (line.error() ? " ! " : " | ")
                + line.text()
                + "\n")
        .collect(Collectors.joining());
  }

  @Override
  public void close() {
    following.task.cancel(true);
  }

  private String shortName(LogLine.Source source) {
    String stack = subject.stack().name();
    String name = source.container();
    return name.startsWith(stack + "-") || name.startsWith(stack + "_")
        ? name.substring(stack.length() + 1)
        : name;
  }

  private void update() {
    if (!shown.get()) {
      return;
    }
    long added = following.buffer.added();
    if (!paused.get() && added != addedWhenTaken) {
      addedWhenTaken = added;
      kept = following.buffer.lines();
      kept.forEach(line -> sources.putIfAbsent(line.source(), sources.size()));
      severalHosts = sources.keySet().stream().map(LogLine.Source::host).distinct().count() > 1;
      widestSource = 0;
      widestSource =
          sources.keySet().stream().mapToInt(each -> nameOf(each).length()).max().orElse(0);
      filter();
    }
    String problems =
        following.problems.entrySet().stream()
            .map(each -> each.getKey() + ": " + each.getValue())
            .collect(Collectors.joining("  "));
    troubled.set(!problems.isEmpty());
    status.set(problems.isEmpty() ? state(added - addedWhenTaken) : problems);
  }

  private String state(long waiting) {
    if (paused.get()) {
      return waiting == 0 ? "Paused" : "Paused, " + Words.count(waiting, "new line");
    }
    if (!following.caughtUp) {
      return "Reading…";
    }
    return fleet.recorded()
        ? "Sample lines, as the demo runs nothing"
        : "Following on " + (allHosts.get() ? "all hosts" : subject.stack().host());
  }

  private void filter() {
    String wanted = search.get().toLowerCase(Locale.ROOT);
    lines.setAll(
        wanted.isEmpty()
            ? kept
            : kept.stream()
                .filter(line -> line.text().toLowerCase(Locale.ROOT).contains(wanted))
                .toList());
    count.set(
        (wanted.isEmpty() ? "" : lines.size() + " of ")
            + (addedWhenTaken > kept.size() ? "the last " : "")
            + Words.count(kept.size(), "line"));
  }

  /** One query, and what it has brought. */
  private final class Following implements LogListener {
    final LogBuffer buffer = new LogBuffer();
    final Map<String, String> problems = new ConcurrentSkipListMap<>();
    final AtomicBoolean updateDue = new AtomicBoolean();
    final FutureTask<Boolean> task;
    volatile boolean caughtUp;

    Following() {
      Console console = fleet.console();
      Scope scope =
          new Scope(
              Set.of(subject.stack().name()),
              allHosts.get() ? Set.of() : Set.of(subject.stack().host()),
              subject.service().isEmpty() ? Set.of() : Set.of(subject.service()));
      LogQuery query = new LogQuery(scope, subject.container(), LogQuery.USUAL_TAIL, true);
      task = new FutureTask<>(() -> read(console, query), true);
    }

    void start() {
      threads.background().execute(task);
    }

    private void read(Console console, LogQuery query) {
      try {
        console.logs(query, this);
      } catch (RuntimeException e) {
        problem(title(), Faults.describe(e));
      }
    }

    @Override
    public void line(LogLine line) {
      buffer.add(line);
      updateSoon();
    }

    @Override
    public void caughtUp() {
      caughtUp = true;
      updateSoon();
    }

    @Override
    public void problem(String source, String why) {
      String before = why.isEmpty() ? problems.remove(source) : problems.put(source, why);
      if (!why.equals(Objects.requireNonNullElse(before, ""))) {
        updateSoon();
      }
    }

    private void updateSoon() {
      if (!updateDue.getAndSet(true)) {
        threads
            .after(GATHER)
            .execute(() -> {
              updateDue.set(false);
              update();
            });
      }
    }
  }
}
