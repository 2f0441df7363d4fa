package dev.driftline.app.cli.watch;

import dev.driftline.base.Computer;
import dev.driftline.base.Faults;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Report;
import dev.driftline.feature.timeline.Event;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.monitor.Monitor;
import dev.driftline.fleet.monitor.MonitorListener;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.scan.Selection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a fleet's hosts whenever its watch asks, each on a thread of its own, until it is closed.
 */
final class Watch implements MonitorListener, AutoCloseable {
  private final Fleet fleet;
  private final Scope scope;
  private final Consumer<List<Event>> print;
  private final Consumer<String> warn;
  private final Map<String, Semaphore> asked = new ConcurrentHashMap<>();
  private final Set<String> failed = ConcurrentHashMap.newKeySet();
  private final List<Thread> readers = new ArrayList<>();

  Watch(Fleet fleet, Scope scope, Consumer<List<Event>> print, Consumer<String> warn) {
    this.fleet = fleet;
    this.scope = scope;
    this.print = print;
    this.warn = warn;
  }

  /** Returns the first read. Throws if the scope names what the workspace lacks. */
  Report start(Computer computer) {
    for (String host : new Selection(fleet.workspace(), scope).hosts()) {
      Semaphore requests = new Semaphore(0);
      asked.put(host, requests);
      readers.add(
          Thread.ofPlatform().daemon().name("read " + host).start(() -> serve(host, requests)));
    }
    fleet.watch(new Monitor(scope, computer, this));
    return readAll();
  }

  Workspace workspace() {
    return fleet.workspace();
  }

  /** For what raises no event, such as a new commit or an edit of a file on a host. */
  Report readAll() {
    // With progress, a host that hangs holds up no other's alerts.
    return noted(fleet.read(scope, _ -> {}));
  }

  @Override
  public void changed(String host) {
    Optional.ofNullable(asked.get(host)).ifPresent(Semaphore::release);
  }

  @Override
  public void following(String host) {
    // Its read may have failed where its events did not, and then no event would mend it.
    if (failed.contains(host)) {
      changed(host);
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

  private void serve(String host, Semaphore requests) {
    try {
      while (true) {
        requests.acquire();
        requests.drainPermits();
        try {
          noted(fleet.catchUp(host));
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
