package dev.driftline.app.ui.live;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Same;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/**
 * Announces each new cause once, and again only after it has gone. What a stack's first report
 * holds is not news, and neither is what passes in a moment, as during someone else's deploy.
 */
final class AlertsViewModel {
  private final FleetViewModel fleet;
  private final Executor onceSettled;
  private final Map<StackId, Set<Cause>> known = new HashMap<>();
  private final Map<Cause, Integer> waiting = new LinkedHashMap<>();
  private final ObservableList<Alert> alerts = FXCollections.observableArrayList();
  private Map<StackId, StackReport> observed = Map.of();
  private int round;

  AlertsViewModel(FleetViewModel fleet, Executor onceSettled) {
    this.fleet = fleet;
    this.onceSettled = onceSettled;
    fleet.verdicts().subscribe(this::observe);
  }

  /** Oldest first. One goes by itself when its causes have. */
  ObservableList<Alert> alerts() {
    return alerts;
  }

  private void observe(List<StackReport> stacks) {
    int thisRound = ++round;
    Map<StackId, StackReport> present = HashMap.newHashMap(stacks.size());
    for (StackReport stack : stacks) {
      present.put(stack.id(), stack);
      if (stack.sync() != SyncState.UNKNOWN && !Same.instance(observed.get(stack.id()), stack)) {
        compare(stack, thisRound);
      }
    }
    observed = present;
    known.keySet().retainAll(present.keySet());
    waiting.keySet().removeIf(cause -> !holds(cause));
    alerts.removeIf(alert -> alert.causes().stream().noneMatch(this::holds));
    if (waiting.containsValue(thisRound)) {
      onceSettled.execute(() -> announce(thisRound));
    }
  }

  private void compare(StackReport stack, int thisRound) {
    Set<Cause> now = Cause.in(stack);
    Set<Cause> before = known.put(stack.id(), now);
    if (before != null) {
      now.stream()
          .filter(cause -> !before.contains(cause))
          .forEach(cause -> waiting.put(cause, thisRound));
      before.stream().filter(cause -> cause.lingersIn(stack)).forEach(now::add);
    }
  }

  private boolean holds(Cause cause) {
    return known.getOrDefault(cause.stack(), Set.of()).contains(cause);
  }

  private void announce(int settledRound) {
    List<Cause> due =
        waiting.entrySet().stream()
            .filter(entry -> entry.getValue() == settledRound)
            .map(Map.Entry::getKey)
            .toList();
    due.forEach(waiting::remove);
    if (!fleet.isRecorded()) {
      due.stream()
          .collect(Collectors.groupingBy(Cause::stack, LinkedHashMap::new, Collectors.toList()))
          .forEach((stack, causes) -> alerts.add(new Alert(stack, causes)));
    }
  }
}
