package dev.driftline.app.ui.history;

import dev.driftline.feature.timeline.Event;

import dev.driftline.feature.timeline.Change;

import dev.driftline.feature.timeline.Timeline;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.SyncRequest;
import dev.driftline.app.ui.sync.SyncViewModel;
import dev.driftline.base.Computer;
import dev.driftline.drift.plan.Goal;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.history.History;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The open workspace's history. The store is read only while the view is shown. */
public final class HistoryViewModel {
  /** {@code entries} is null until they are read, and after a failure. */
  record State(@Nullable List<Entry> entries, @Nullable String failure) {}

  private static final State UNREAD = new State(null, null);

  private final FleetViewModel fleet;
  private final SyncViewModel sync;
  private final Threads threads;
  private final Computer computer;
  private final ObjectProperty<State> state = new SimpleObjectProperty<>(UNREAD);
  private final BooleanProperty shown = new SimpleBooleanProperty();
  private final StringProperty search = new SimpleStringProperty("");
  private long latestRead;

  public HistoryViewModel(
      FleetViewModel fleet, SyncViewModel sync, Threads threads, Computer computer) {
    this.fleet = fleet;
    this.sync = sync;
    this.threads = threads;
    this.computer = computer;
    fleet.fleet().subscribe((before, after) -> state.set(UNREAD));
    Stream.<ObservableValue<?>>of(shown, fleet.fleet(), fleet.reading(), fleet.pinned())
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

  /** The entries in which every word of the search shows. */
  List<Entry> found() {
    List<String> words = List.of(search.get().toLowerCase(Locale.ROOT).split("\\s+", -1));
    return Objects.requireNonNullElse(state.get().entries(), List.<Entry>of()).stream()
        .filter(entry -> words.stream().allMatch(text(entry)::contains))
        .toList();
  }

  void reload() {
    long turn = ++latestRead;
    Path file = fleet.editableFile().orElse(null);
    boolean recorded = fleet.isRecorded();
    Consumer<State> show =
        next -> {
          if (turn == latestRead && !next.equals(state.get())) {
            state.set(next);
          }
        };
    if (shown.get()) {
      threads.run(
          () ->
              recorded
                  ? List.<Entry>of()
                  : new History(computer, file)
                      .list(Set.of(), Set.of(), History.ALL).stream()
                          // With no file, the store lists those of every workspace.
                          .filter(entry -> file != null || entry.start().workspace().isEmpty())
                          .toList(),
          entries -> show.accept(new State(entries, null)),
          error -> show.accept(new State(null, error.getMessage())));
    }
  }

  /** Opens the plan. Nothing changes until it is applied. */
  void rollBack(Entry entry, Goal.Rollback target) {
    sync.plan(SyncRequest.toward(entry.stack(), target));
  }

  private static String text(Entry entry) {
    return String.join(
            " ",
            entry.stack().name(),
            entry.stack().host(),
            entry.title(),
            entry.outcome().word(),
            entry.start().who(),
            entry.localTime(),
            Objects.toString(entry.start().commit(), ""))
        .toLowerCase(Locale.ROOT);
  }
}
