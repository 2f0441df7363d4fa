package dev.driftline.app.ui.matrix;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.NameOrder;
import dev.driftline.app.ui.sync.SyncRequest;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.StackReport;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The fleet by stack and host, and the cells that the operator has chosen. */
final class MatrixViewModel {
  private final ObservableValue<Map<StackId, StackReport>> cells;
  private final ObservableValue<List<String>> hosts;
  private final ObservableValue<List<String>> stacks;
  private final ObjectProperty<List<StackId>> chosen = new SimpleObjectProperty<>(List.of());

  MatrixViewModel(FleetViewModel fleet) {
    cells =
        fleet
            .verdicts()
            .map(all ->
                all.stream()
                    .collect(
                        Collectors.toMap(StackReport::id, stack -> stack, (first, _) -> first)));
    hosts = fleet.hosts().map(all -> all.stream().map(HostState::name).toList());
    stacks =
        fleet
            .verdicts()
            .map(all -> Stream.concat(names(all, true), names(all, false)).distinct().toList());
  }

  ObservableValue<Map<StackId, StackReport>> cells() {
    return cells;
  }

  ObservableValue<List<String>> hosts() {
    return hosts;
  }

  /** Declared ones first. */
  ObservableValue<List<String>> stacks() {
    return stacks;
  }

  ObjectProperty<List<StackId>> chosen() {
    return chosen;
  }

  Set<StackId> chosenAndDeclared() {
    return declared(
        chosen.get().stream().flatMap(id -> Stream.ofNullable(cells.getValue().get(id))));
  }

  Set<StackId> outOfSync() {
    return SyncRequest.outOfSync(cells.getValue().values());
  }

  /** When one stack is chosen: where it is, the chosen hosts first. */
  List<StackReport> comparable() {
    List<String> names = chosen.get().stream().map(StackId::name).distinct().toList();
    return names.size() != 1
        ? List.of()
        : Stream.concat(
                chosen.get().stream(),
                hosts.getValue().stream().map(host -> new StackId(names.getFirst(), host)))
            .distinct()
            .flatMap(id -> Stream.ofNullable(cells.getValue().get(id)))
            .toList();
  }

  private static Stream<String> names(List<StackReport> stacks, boolean declared) {
    return NameOrder.of(
        stacks.stream()
            .filter(stack -> (stack.source() != null) == declared)
            .map(stack -> stack.id().name())
            .collect(Collectors.toSet()))
        .stream();
  }

  private static Set<StackId> declared(Stream<StackReport> stacks) {
    return stacks
        .filter(stack -> stack.source() != null)
        .map(StackReport::id)
        .collect(Collectors.toSet());
  }
}
