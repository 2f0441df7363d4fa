package dev.driftline.app.ui.live;

import dev.driftline.app.ui.state.ChangesViewModel;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.LastSeen;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.state.Words;
import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.Reason;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.monitor.Monitor;
import dev.driftline.fleet.monitor.MonitorListener;
import dev.driftline.fleet.scan.Scope;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Reads a host again when its engine or its files change, and says how fresh the data is. */
public final class LiveViewModel {
  private final FleetViewModel fleet;
  private final Threads threads;
  private final Set<String> silent = new HashSet<>();
  private final StringProperty freshness = new SimpleStringProperty("");
  private final ChangesViewModel changes;
  private boolean ticking;

  public LiveViewModel(FleetViewModel fleet, Threads threads, Computer computer) {
    changes = fleet.changes();
    this.fleet = fleet;
    this.threads = threads;
    fleet
        .fleet()
        .subscribe(opened -> {
          silent.clear();
          changes.reset(fleet.isRecorded());
          if (opened != null) {
            opened.watch(new Monitor(Scope.ALL, computer, listener(opened)));
          }
          describe();
        });
    fleet.hosts().subscribe(hosts -> describe());
  }

  /** "Live", or which hosts are stale and by how much. */
  public ObservableValue<String> freshness() {
    return freshness;
  }

  public boolean isStale() {
    return !fleet.isRecorded() && !stale().isEmpty();
  }

  private List<HostState> stale() {
    return fleet.hosts().getValue().stream()
        .filter(host ->
            host.lastKnown().isPresent()
                || (host.report() != null
                    && (host.error().isPresent() || silent.contains(host.name()))))
        .toList();
  }

  private MonitorListener listener(Fleet source) {
    Consumer<Runnable> whileOpen =
        work ->
            threads
                .ui()
                .execute(() -> {
                  if (source.equals(fleet.fleet().getValue())) {
                    work.run();
                    describe();
                  }
                });
    return new MonitorListener() {
      @Override
      public void recorded(List<Event> events) {
        whileOpen.accept(() -> changes.recorded(events));
      }

      @Override
      public void driftsSince(StackId stack, Map<String, Map<String, Reason>> reasons) {
        threads
            .ui()
            .execute(() -> {
              if (source.equals(fleet.fleet().getValue())) {
                changes.driftsSince(stack, reasons);
              }
            });
      }

      @Override
      public void warn(String message) {
        whileOpen.accept(() -> fleet.notice().set(message));
      }

      @Override
      public void changed(String host) {
        whileOpen.accept(() -> fleet.catchUp(host));
      }

      @Override
      public void following(String host) {
        whileOpen.accept(() -> {
          silent.remove(host);
          // Its read may have failed where its events did not, and then no event would mend it.
          if (fleet.hosts().getValue().stream()
              .anyMatch(each -> each.name().equals(host) && each.error().isPresent())) {
            fleet.reread(host);
          }
        });
      }

      @Override
      public void lost(String host, @Nullable Instant lastHeard) {
        whileOpen.accept(() -> {
          silent.add(host);
          if (lastHeard != null) {
            fleet.confirmedUntil(host, lastHeard);
          }
        });
      }
    };
  }

  private void describe() {
    List<HostState> stale = stale();
    Optional<Instant> oldest =
        stale.stream()
            .flatMap(host -> Stream.ofNullable(host.lastSeen()))
            .map(LastSeen::at)
            .min(Comparator.naturalOrder());
    if (fleet.isRecorded()) {
      freshness.set("Recorded data");
    } else if (stale.isEmpty()) {
      freshness.set(
          fleet.hosts().getValue().stream().allMatch(host -> host.report() == null) ? "" : "Live");
    } else {
      String which =
          stale.size() == 1 ? stale.getFirst().name() : Words.count(stale.size(), "host");
      freshness.set(
          oldest
              .map(at ->
                  "Stale: "
                      + which
                      + ", last seen "
                      + Words.ago(Duration.between(at, Instant.now())))
              .orElse("No answer from " + which));
      oldest.ifPresent(_ -> tick());
    }
  }

  /** Not an animation, which would wake the window sixty times a second. */
  private void tick() {
    if (!ticking) {
      ticking = true;
      threads
          .after(Duration.ofSeconds(5))
          .execute(() -> {
            ticking = false;
            describe();
          });
    }
  }
}
