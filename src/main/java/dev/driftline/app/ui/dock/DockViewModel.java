package dev.driftline.app.ui.dock;

import dev.driftline.app.ui.kit.ShowLogs;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.fleet.Fleet;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The logs that are open, and the one in front. */
final class DockViewModel implements AutoCloseable {
  /** Each holds its lines in memory, and connections to its hosts. */
  private static final int MOST_TABS = 5;

  final ObservableList<LogViewModel> tabs = FXCollections.observableArrayList();
  final ObjectProperty<@Nullable LogViewModel> front = new SimpleObjectProperty<>();

  private final FleetViewModel fleet;
  private final Threads threads;

  DockViewModel(FleetViewModel fleet, Threads threads) {
    this.fleet = fleet;
    this.threads = threads;
    fleet
        .fleet()
        .subscribe((_, opened) -> {
          if (opened == null) {
            close();
          } else {
            tabs.forEach(tab -> tab.followOn(opened));
          }
        });
  }

  void open(ShowLogs.Of subject) {
    Fleet current = fleet.fleet().getValue();
    if (current == null) {
      return;
    }
    LogViewModel tab =
        tabs.stream().filter(each -> each.subject.equals(subject)).findFirst().orElse(null);
    if (tab == null) {
      if (tabs.size() == MOST_TABS) {
        close(tabs.getFirst());
      }
      tab =
          new LogViewModel(
              current, subject, subject.service().isEmpty() && hasOtherHosts(subject), threads);
      tabs.add(tab);
    }
    front.set(tab);
  }

  boolean hasOtherHosts(ShowLogs.Of subject) {
    return subject.container().isEmpty()
        && fleet
                .declaredStacks()
                .filter(stack -> stack.id().name().equals(subject.stack().name()))
                .count()
            > 1;
  }

  void close(LogViewModel tab) {
    tab.close();
    tabs.remove(tab);
    if (tab.equals(front.get())) {
      front.set(tabs.isEmpty() ? null : tabs.getLast());
    }
  }

  @Override
  public void close() {
    List.copyOf(tabs).forEach(this::close);
  }
}
