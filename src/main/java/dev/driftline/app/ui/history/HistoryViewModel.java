package dev.driftline.app.ui.history;

import dev.driftline.app.demo.DemoTimeline;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.SyncRequest;
import dev.driftline.app.ui.sync.SyncViewModel;
import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.drift.plan.Goal;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.timeline.Change;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.Reason;
import dev.driftline.feature.timeline.Strip;
import dev.driftline.feature.timeline.Timeline;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The open workspace's timeline. The store is read only while the view is shown. */
public final class HistoryViewModel {
  /** {@code contents} is null until they are read, and after a failure. */
  record State(Timeline.@Nullable Contents contents, @Nullable String failure) {}

  private static final State UNREAD = new State(null, null);
  private static final Duration SHORTEST_STRIP = Duration.ofMinutes(10);

  private final FleetViewModel fleet;
  private final SyncViewModel sync;
  private final Threads threads;
  private final Computer computer;
  private final ObjectProperty<State> state = new SimpleObjectProperty<>(UNREAD);
  private final BooleanProperty shown = new SimpleBooleanProperty();
  private final StringProperty search = new SimpleStringProperty("");
  private final ObjectProperty<EventFilter.Topic> topic =
      new SimpleObjectProperty<>(EventFilter.Topic.ALL);
  private final ObjectProperty<Reason.@Nullable Side> side = new SimpleObjectProperty<>();
  private final ObjectProperty<EventFilter.Period> period =
      new SimpleObjectProperty<>(EventFilter.Period.ALL_TIME);
  private final ObjectProperty<@Nullable StackId> stack = new SimpleObjectProperty<>();
  private Map<Long, Entry> entries = Map.of();
  private long latestRead;

  public HistoryViewModel(
      FleetViewModel fleet, SyncViewModel sync, Threads threads, Computer computer) {
    this.fleet = fleet;
    this.sync = sync;
    this.threads = threads;
    this.computer = computer;
    fleet.fleet().subscribe((before, after) -> state.set(UNREAD));
    Stream.<ObservableValue<?>>of(
            shown, fleet.fleet(), fleet.reading(), fleet.pinned(), fleet.changes().recordings())
        .forEach(cause -> cause.subscribe((before, after) -> reload()));
  }

  FleetViewModel fleet() {
    return fleet;
  }

  ObservableValue<State> state() {
    return state;
  }

  BooleanProperty shown() {
    return shown;
  }

  StringProperty search() {
    return search;
  }

  ObjectProperty<EventFilter.Topic> topic() {
    return topic;
  }

  ObjectProperty<Reason.@Nullable Side> side() {
    return side;
  }

  ObjectProperty<EventFilter.Period> period() {
    return period;
  }

  ObjectProperty<@Nullable StackId> stack() {
    return stack;
  }

  void onFilterChange(Runnable action) {
    Stream.<ObservableValue<?>>of(search, topic, side, period, stack)
        .forEach(filter -> filter.subscribe((before, after) -> action.run()));
  }

  void clearFilters() {
    search.set("");
    topic.set(EventFilter.Topic.ALL);
    side.set(null);
    period.set(EventFilter.Period.ALL_TIME);
    stack.set(null);
  }

  /** The newest first. */
  List<Event> all() {
    Timeline.Contents contents = state.get().contents();
    return contents == null ? List.of() : contents.events();
  }

  List<Event> found() {
    return new EventFilter(search.get(), topic.get(), side.get(), period.get(), stack.get())
        .apply(all(), this::entryOf, Instant.now());
  }

  List<Entry> foundSyncs() {
    return found().stream()
        .filter(event -> event.change() == Change.SYNC)
        .flatMap(event -> Stream.ofNullable(entryOf(event)))
        .toList();
  }

  /** Over the chosen period. While there is a search, only those of the stacks that it finds. */
  List<Strip> strips() {
    Instant now = Instant.now();
    Instant first = all().isEmpty() ? now : all().getLast().at();
    Instant start =
        period.get() == EventFilter.Period.ALL_TIME
            ? Collections.min(List.of(first, now.minus(SHORTEST_STRIP)))
            : period.get().start(now);
    Set<String> searched =
        new EventFilter(search.get(), EventFilter.Topic.ALL, null, period.get(), null)
            .apply(all(), this::entryOf, now).stream()
                .map(event -> event.stack() + " on " + event.host())
                .collect(Collectors.toSet());
    return Strip.of(all(), start, now).stream()
        .filter(strip -> search.get().isBlank() || searched.contains(strip.stack().toString()))
        .toList();
  }

  /** The sync that an event stands for, or that made its change. */
  @Nullable Entry entryOf(Event event) {
    return event.reason().entry() == null ? null : entries.get(event.reason().entry());
  }

  void reload() {
    long turn = ++latestRead;
    Path file = fleet.editableFile().orElse(null);
    boolean demo = fleet.isRecorded();
    Consumer<State> show =
        next -> {
          if (turn == latestRead) {
            entries =
                Stream.ofNullable(next.contents())
                    .flatMap(all -> all.entries().stream())
                    .collect(Collectors.toMap(Entry::id, entry -> entry));
            state.set(next);
          }
        };
    if (shown.get()) {
      threads.run(
          () -> demo ? DemoTimeline.contents() : new Timeline(computer, file).read(Instant.now()),
          contents -> show.accept(new State(contents, null)),
          error -> show.accept(new State(null, error.getMessage())));
    }
  }

  /** Opens the plan. Nothing changes until it is applied. */
  void rollBack(Entry entry, Goal.Rollback target) {
    sync.plan(SyncRequest.toward(entry.stack(), target));
  }
}
