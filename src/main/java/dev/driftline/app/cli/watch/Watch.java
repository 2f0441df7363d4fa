package dev.driftline.app.cli.watch;

import dev.driftline.drift.report.HostReport;

import dev.driftline.base.Faults;

import java.util.Optional;

import java.util.concurrent.LinkedBlockingQueue;

import java.util.ArrayList;

import java.util.concurrent.ConcurrentHashMap;

import org.jspecify.annotations.Nullable;

import java.time.Instant;

import dev.driftline.desired.workspace.Workspace;

import dev.driftline.drift.report.Report;

import java.util.Set;

import java.util.concurrent.BlockingQueue;

import java.util.Map;

import java.util.List;

import java.util.function.Consumer;

import dev.driftline.fleet.scan.Scope;

import dev.driftline.fleet.Fleet;

import dev.driftline.fleet.monitor.MonitorListener;

import dev.driftline.feature.timeline.Event;

import dev.driftline.fleet.scan.Selection;

/** Reads a fleet's hosts whenever its watch asks, each on a thread of its own, until it is closed. */
final class Watch implements MonitorListener, AutoCloseable {
  private final Fleet fleet;
  private final Scope scope;
  private final Consumer<List<Event>> print;
  private final Consumer<String> warn;
  private final Map<String, BlockingQueue<Boolean>> asked = new ConcurrentHashMap<>();
  private final Set<String> failed = ConcurrentHashMap.newKeySet();
  private final List<Thread> readers = new ArrayList<>();

  Watch(Fleet fleet, Scope scope, Consumer<List<Event>> print, Consumer<String> warn) {
    this.fleet = fleet;
    this.scope = scope;
    this.print = print;
    this.warn = warn;
  }

  /** Returns the first read. Throws if the scope names what the workspace lacks. */
  Report start() {
    for (String host : new Selection(fleet.workspace(), scope).hosts()) {
      BlockingQueue<Boolean> requests = new LinkedBlockingQueue<>();
      asked.put(host, requests);
      readers.add(Thread.ofPlatform().daemon().name("read " + host).start(() -> serve(host, requests)));
    }
    fleet.monitor(scope, this);
    return noted(fleet.read(scope, _ -> {}));
  }

  Workspace workspace() {
    return fleet.workspace();
  }

  /** For what raises no event, such as a new commit or an edit of a file on a host. */
  void readAll() {
    asked.keySet().forEach(host -> ask(host, true));
  }

  @Override
  public void changed(String host) {
    ask(host, false);
  }

  @Override
  public void following(String host) {
    // Its read may have failed where its events did not, and then no event would mend it.
    if (failed.contains(host)) {
      ask(host, true);
    }
  }

  @Override
  public void lost(String host, @Nullable Instant lastHeard) {}

  @Override
  public void recorded(List<Event> events) {
    print.accept(events);
  }

  @Override
  public void warn(String message) {
    warn.accept(message);
  }

  @Override
  public void close() {
    fleet.close();
    readers.forEach(Thread::interrupt);
  }

  private void ask(String host, boolean whole) {
    Optional.ofNullable(asked.get(host)).filter(requests -> !requests.contains(whole)).ifPresent(requests -> requests.add(whole));
  }

  private void serve(String host, BlockingQueue<Boolean> requests) {
    try {
      while (true) {
        List<Boolean> wholes = new ArrayList<>(List.of(requests.take()));
        requests.drainTo(wholes);
        try {
          noted(fleet.catchUp(host, wholes.contains(true)));
        } catch (RuntimeException e) {
          if (!Thread.currentThread().isInterrupted()) {
            warn(Faults.describe(e));
          }
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private Report noted(Report report) {
    for (HostReport host : report.hosts()) {
      var _ = host.reachable() ? failed.remove(host.name()) : failed.add(host.name());
    }
    return report;
  }
}
