package dev.driftline.mode.compose.apply;

import dev.driftline.actual.state.Container;
import dev.driftline.mode.compose.plan.ComposeOperation;
import dev.driftline.mode.compose.plan.ComposeOperation.Deliver;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import dev.driftline.mode.compose.plan.ComposeOperation.Start;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The running containers that a plan restarts or replaces because of one of its steps. */
record Dependants(List<ComposeOperation> plan) {
  List<Container> of(Deliver delivery) {
    List<Container> readers = new ArrayList<>();
    for (ComposeOperation operation : plan) {
      if (operation instanceof Start start && start.restart() && start.onlyAfter().isEmpty()) {
        readers.add(start.container());
      } else if (operation instanceof Replace replace && !replace.onlyIfStale()) {
        readers.add(replace.old());
      }
    }
    readers.removeIf(each -> !each.running() || !delivery.services().contains(each.service()));
    return readers;
  }

  /** Those that depend on it with {@code restart: true}. */
  List<Container> of(DesiredService renewed) {
    return plan.stream()
        .flatMap(operation -> operation instanceof Start start ? Stream.of(start) : Stream.empty())
        .filter(start ->
            start.restart()
                && (start.onlyAfter().isEmpty() || start.onlyAfter().contains(renewed.name()))
                && start.service().dependencies().stream()
                    .anyMatch(each -> each.restart() && each.service().equals(renewed.name())))
        .map(Start::container)
        .toList();
  }
}
