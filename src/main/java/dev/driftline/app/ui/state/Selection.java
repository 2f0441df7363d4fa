package dev.driftline.app.ui.state;

import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** What the operator is looking at. It is held by path, so it outlives a refresh. */
public final class Selection {
  private final ObjectProperty<List<String>> path = new SimpleObjectProperty<>(List.of());
  private final ObservableValue<Optional<Subject>> subject;

  public Selection(FleetViewModel fleet) {
    subject =
        Bindings.createObjectBinding(
            () -> find(fleet.hosts().getValue(), path.get()), fleet.hosts(), path);
  }

  /** Empty when nothing is selected. */
  public ObjectProperty<List<String>> path() {
    return path;
  }

  /** As last read. Once the selected thing is gone, this is its nearest parent. */
  public ObservableValue<Optional<Subject>> subject() {
    return subject;
  }

  public void select(Subject chosen) {
    path.set(chosen.path());
  }

  public void clear() {
    path.set(List.of());
  }

  private static Optional<Subject> find(List<HostState> hosts, List<String> path) {
    Optional<Subject> nearest = Optional.empty();
    List<Subject> level = hosts.stream().<Subject>map(Subject.OfHost::new).toList();
    for (String name : path) {
      Optional<Subject> next =
          level.stream().filter(candidate -> candidate.path().getLast().equals(name)).findFirst();
      if (next.isEmpty()) {
        break;
      }
      nearest = next;
      level = next.get().children();
    }
    return nearest;
  }
}
