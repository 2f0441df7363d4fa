package dev.driftline.app.ui.overview;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The tree's rows under the current filters, and which of them are open. */
public final class OverviewViewModel {
  /** Why the tree has no rows. */
  public enum Emptiness {
    NO_HOSTS,
    NOTHING_MATCHES
  }

  private final ObjectProperty<StatusFilter> status = new SimpleObjectProperty<>(StatusFilter.ALL);
  private final StringProperty search = new SimpleStringProperty("");
  private final ObjectProperty<Place> place = new SimpleObjectProperty<>(new Place.Everywhere());
  private final ObjectProperty<List<Row>> rows = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Map<StatusFilter, Long>> counts =
      new SimpleObjectProperty<>(Map.of());
  private final StringProperty hidden = new SimpleStringProperty("");
  private final Map<List<String>, Boolean> expanded = new HashMap<>();

  /** Kept apart, so that clearing a filter brings back the tree as the operator left it. */
  private final Map<List<String>, Boolean> expandedWhileFiltered = new HashMap<>();

  private final ObjectProperty<Set<String>> lastKnown = new SimpleObjectProperty<>(Set.of());
  private final FleetViewModel fleet;
  private Map<String, Candidate> candidates = Map.of();
  private Filter filter = Filter.of(status.get(), search.get(), place.get());

  public OverviewViewModel(FleetViewModel fleet) {
    this.fleet = fleet;
    fleet.hosts().subscribe(this::update);
    for (ObservableValue<?> part : List.<ObservableValue<?>>of(status, search, place)) {
      part.subscribe((before, after) -> {
        expandedWhileFiltered.clear();
        filter = Filter.of(status.get(), search.get(), place.get());
        update();
      });
    }
    update();
  }

  public ObjectProperty<StatusFilter> status() {
    return status;
  }

  public StringProperty search() {
    return search;
  }

  public ObjectProperty<Place> place() {
    return place;
  }

  public ObservableValue<List<Row>> rows() {
    return rows;
  }

  /** Each status is counted under the other filters. */
  public ObservableValue<Map<StatusFilter, Long>> counts() {
    return counts;
  }

  /** Says how much the filters hide; empty when nothing. */
  public ObservableValue<String> hidden() {
    return hidden;
  }

  /** The hosts whose rows are those of an earlier run. */
  ObservableValue<Set<String>> lastKnown() {
    return lastKnown;
  }

  boolean isLastKnown(Subject subject) {
    return subject instanceof Subject.InStack part
        && lastKnown.get().contains(part.stack().id().host());
  }

  public Emptiness emptiness() {
    return fleet.hosts().getValue().isEmpty() ? Emptiness.NO_HOSTS : Emptiness.NOTHING_MATCHES;
  }

  public void clearFilters() {
    status.set(StatusFilter.ALL);
    search.set("");
    place.set(new Place.Everywhere());
  }

  /** A row opens by itself only when first seen, so that a refresh moves nothing. */
  public boolean isExpanded(Subject subject) {
    Map<List<String>, Boolean> choices = expansion();
    return (subject instanceof Subject.OfStack && !filter.picksRows() && !isLastKnown(subject))
        ? choices.computeIfAbsent(subject.path(), path -> opensByItself(subject))
        : choices.getOrDefault(subject.path(), opensByItself(subject));
  }

  public void setExpanded(Subject subject, boolean open) {
    expansion().put(subject.path(), open);
  }

  private Map<List<String>, Boolean> expansion() {
    return filter().picksRows() ? expandedWhileFiltered : expanded;
  }

  private boolean opensByItself(Subject subject) {
    if (subject instanceof Subject.OfStack(StackReport stack)) {
      return filter().picksRows()
          || stack.sync() == SyncState.DRIFTED
          || stack.health() == Health.DEGRADED;
    }
    return subject instanceof Subject.OfHost;
  }

  Filter filter() {
    return filter;
  }

  private void update() {
    Map<String, Candidate> hosts = new HashMap<>();
    Map<StatusFilter, Long> found = new EnumMap<>(StatusFilter.class);
    List<Row> passed = new ArrayList<>();
    long all = 0;
    for (HostState host : fleet.hosts().getValue()) {
      Candidate candidate = Candidate.of(host, candidates.get(host.name()));
      hosts.put(host.name(), candidate);
      all += candidate.size();
      Candidate.Sifted sifted = candidate.under(filter);
      sifted.counts().forEach((each, count) -> found.merge(each, count, Long::sum));
      if (sifted.row() != null) {
        passed.add(sifted.row());
      }
    }
    candidates = hosts;
    lastKnown.set(
        fleet.hosts().getValue().stream()
            .filter(host -> host.lastKnown().isPresent())
            .map(HostState::name)
            .collect(Collectors.toSet()));
    counts.set(found);
    long left = all - found.getOrDefault(filter.status(), 0L);
    hidden.set(left == 0 ? "" : left + " of " + all + " hidden by filters");
    rows.set(passed);
  }
}
