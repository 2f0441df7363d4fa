package dev.driftline.app.ui.hosts;

import dev.driftline.actual.usage.Sample;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Surveyed;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.feature.usage.ContainerUsage;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.usage.HostUsage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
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

/** One host's containers, of which those on screen are measured. */
final class ContainersViewModel {
  private static final Duration INTERVAL = Duration.ofSeconds(2);

  /** CPU use takes two samples, so the first ones come sooner. */
  private static final Duration FIRST_INTERVAL = Duration.ofMillis(400);

  /** A container, and what has been measured of it. */
  record Row(ContainerUsage container, ObjectProperty<Series> series) {}

  final Surveyed<HostUsage> survey;
  final ObjectProperty<List<Row>> rows = new SimpleObjectProperty<>(List.of());
  final StringProperty failure = new SimpleStringProperty("");

  /** While the page cannot be seen, not even a timer runs. */
  final BooleanProperty visible = new SimpleBooleanProperty();

  private final FleetViewModel fleet;
  private final Threads threads;
  private Supplier<List<Row>> onScreen = List::of;
  private boolean sampling;

  ContainersViewModel(
      FleetViewModel fleet, ObservableValue<@Nullable String> host, Threads threads) {
    this.fleet = fleet;
    this.threads = threads;
    survey = HostsView.surveyOf(fleet, host, false, threads);
    survey
        .state()
        .subscribe(state -> {
          Map<String, ObjectProperty<Series>> known =
              rows.get().stream()
                  .collect(Collectors.toMap(row -> row.container().id(), Row::series));
          rows.set(
              Stream.ofNullable(state.answer())
                  .flatMap(usage -> usage.containers().stream())
                  .map(each ->
                      new Row(
                          each,
                          known.getOrDefault(each.id(), new SimpleObjectProperty<>(Series.EMPTY))))
                  .toList());
        });
    visible.subscribe(() -> {
      if (!sampling) {
        sampleAfter(Duration.ofMillis(50));
      }
    });
  }

  void measure(Supplier<List<Row>> rowsOnScreen) {
    onScreen = rowsOnScreen;
  }

  private void sampleAfter(Duration pause) {
    sampling = visible.get();
    if (sampling) {
      threads.after(pause).execute(this::sample);
    }
  }

  private void sample() {
    Fleet current = fleet.fleet().getValue();
    HostUsage host = survey.state().getValue().answer();
    List<Row> wanted = visible.get() ? onScreen.get() : List.of();
    if (current == null || host == null || wanted.isEmpty()) {
      sampleAfter(rows.get().isEmpty() ? INTERVAL : FIRST_INTERVAL);
      return;
    }
    threads.run(
        () ->
            current
                .survey()
                .usage()
                .sample(
                    host.host().name(), wanted.stream().map(row -> row.container().id()).toList()),
        samples -> {
          boolean first = false;
          for (Row row : wanted) {
            Sample sample = samples.get(row.container().id());
            if (sample != null) {
              first |= row.series().get().last() == null;
              row.series().set(row.series().get().plus(sample));
            }
          }
          failure.set("");
          sampleAfter(first ? FIRST_INTERVAL : INTERVAL);
        },
        error -> {
          wanted.forEach(row -> row.series().set(Series.EMPTY));
          failure.set(error.getMessage());
          sampleAfter(INTERVAL.multipliedBy(5));
        });
  }
}
