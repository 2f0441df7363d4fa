package dev.driftline.fleet.monitor;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Log;
import dev.driftline.base.Shown;
import dev.driftline.base.StackId;
import dev.driftline.base.process.Temporary;
import dev.driftline.desired.workspace.Receiver;
import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.feature.alerts.Deliveries;
import dev.driftline.feature.alerts.Sender;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.history.History;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.Timeline;
import dev.driftline.fleet.scan.Scope;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One watcher's use of the timeline and the receivers. Where the state folder fails, it goes on in
 * a temporary one, as a full disk is just when alerts are wanted.
 */
final class Recorder {
  private final String name = UUID.randomUUID().toString();
  private final Workspace workspace;
  private final Scope scope;

  private final MonitorListener listener;
  private final History history;
  private final List<Deliveries> deliveries = new ArrayList<>();
  private final List<String> addresses = new ArrayList<>();
  private volatile Timeline timeline;
  private volatile Instant heard = Instant.now();
  private boolean relocated;
  private boolean closed;

  /** The last event that the listener knows of; negative until the store was opened. */
  private long told = -1;

  Recorder(Workspace workspace, Scope scope, Computer computer, MonitorListener listener) {
    this.workspace = workspace;
    this.scope = scope;

    this.listener = listener;
    history = new History(computer, workspace.file());
    timeline = new Timeline(StateFolder.of(computer), history);
    for (Receiver receiver : workspace.receivers().stream().distinct().toList()) {
      try {
        deliveries.add(
            new Deliveries(
                new Sender(receiver, computer),
                () -> timeline.outbox(),
                this::isInScope,
                listener::warn));
        addresses.add(receiver.address(computer).toString());
      } catch (DriftlineException e) {
        listener.warn("No alert goes to the " + receiver + ". " + e.getMessage());
      }
    }
  }

  List<Deliveries> deliveries() {
    return deliveries;
  }

  /** Whether this watcher has just been asleep, as with its computer. */
  boolean wasSilent() {
    return heard.plus(Timeline.SILENCE).isBefore(Instant.now());
  }

  synchronized void heartbeat() {
    if (!closed) {
      heard = Instant.now();
      using(store -> {
        store.watching(name, scope.stacks(), scope.hosts(), heard, false);
        return true;
      });
      announce();
    }
  }

  /** Whether the store has been replaced by a temporary one, which lacks what was stored before. */
  synchronized boolean isRelocated() {
    return relocated;
  }

  synchronized Map<String, String> states(String host) {
    return closed ? Map.of() : using(store -> store.states(host));
  }

  /** As {@link Timeline#record}. */
  synchronized boolean record(String host, List<Timeline.Update> updates, List<Event> found) {
    if (closed) {
      return false;
    }
    List<Event> events = found.stream().map(this::withoutAddresses).toList();
    // A stack's state covers all its services, so no other watcher would find the rest again.
    // Those stay apart, as an alert for several services names none and is in every scope.
    List<Event> alerts =
        new ArrayList<>(Event.alertsAmong(events.stream().filter(this::isInScope).toList()));
    events.stream()
        .filter(event -> event.alert() != Event.Alert.NONE && !isInScope(event))
        .forEach(alerts::add);
    Set<String> receivers =
        workspace.receivers().stream().map(Deliveries::key).collect(Collectors.toSet());
    boolean stored =
        updates.isEmpty() || using(store -> store.record(host, updates, events, alerts, receivers));
    announce();
    return stored;
  }

  Optional<Entry> lastSync(StackId stack) {
    try {
      return history.list(Set.of(stack.name()), Set.of(stack.host()), 1).stream().findFirst();
    } catch (DriftlineException e) {
      return Optional.empty(); // the change is recorded all the same, with no cause
    }
  }

  synchronized void close() {
    if (!closed) {
      deliveries.forEach(Deliveries::stop);
    }
    if (!closed && told >= 0) {
      try {
        timeline.watching(name, scope.stacks(), scope.hosts(), Instant.now(), true);
      } catch (DriftlineException e) {
        Log.debug("the end of the watch was not stored: {}", e);
      }
    }
    closed = true;
  }

  private void announce() {
    List<Timeline.Stored> fresh = using(store -> store.after(told));
    if (!fresh.isEmpty()) {
      told = fresh.getLast().id();
      deliveries.forEach(Deliveries::wake);
      listener.recorded(
          fresh.stream().map(Timeline.Stored::event).filter(this::isInScope).toList());
    }
  }

  private boolean isInScope(Event event) {
    return event.isIn(scope.stacks(), scope.hosts(), scope.services());
  }

  /** A service that posts to the same receiver may print its address, in a failed health check. */
  private Event withoutAddresses(Event event) {
    String detail = event.reason().detail();
    for (String address : addresses) {
      detail = detail.replace(address, Shown.MASK);
    }
    return event.withDetail(detail);
  }

  private <T> T using(Function<Timeline, T> work) {
    try {
      if (told < 0) {
        told = timeline.lastId();
      }
      return work.apply(timeline);
    } catch (DriftlineException e) {
      if (relocated) {
        throw e;
      }
      try {
        timeline = new Timeline(new StateFolder(Temporary.folder()), history);
      } catch (IOException second) {
        throw e;
      }
      relocated = true;
      told = 0;
      listener.warn(
          e.getMessage()
              + " Alerts go on, but the timeline is not kept until Driftline starts again.");
      return work.apply(timeline);
    }
  }
}
