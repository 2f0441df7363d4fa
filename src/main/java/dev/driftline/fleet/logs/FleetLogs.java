package dev.driftline.fleet.logs;

import dev.driftline.base.Background;
import dev.driftline.base.Faults;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.fleet.scan.FleetScanner;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.scan.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Reads the logs that a query asks for, on all of its hosts at once. */
public record FleetLogs(
    Workspace workspace, Map<String, Host> hosts, FleetScanner scans, SecretNames names) {
  /**
   * To follow, it returns only once the caller is interrupted. A recording has nothing to follow.
   */
  public void read(LogQuery query, LogListener listener) {
    Selection selection = new Selection(workspace, query.scope());
    Reading reading = new Reading(this, query, listener);
    try {
      List<HostLogs> each =
          selection.hosts().stream()
              .map(name -> new HostLogs(reading, Objects.requireNonNull(hosts.get(name))))
              .toList();
      CountDownLatch behind = new CountDownLatch(each.size());
      List<Future<?>> running = new ArrayList<>();
      for (HostLogs host : each) {
        running.add(
            reading.start(() -> {
              try {
                host.readEarlierLines();
              } finally {
                behind.countDown();
              }
              if (query.follow()) {
                host.follow();
              }
            }));
      }
      behind.await();
      selection.requireFound(reading.reports.values().stream().flatMap(List::stream).toList());
      listener.caughtUp();
      Reading.await(running);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      reading.threads.shutdownNow();
    }
  }

  /** What the hosts of one query share. */
  static final class Reading {
    /** Work that ends with an interrupt. */
    interface Task {
      void run() throws InterruptedException;
    }

    /** Likewise, for one of several. */
    interface TaskOf<T> {
      void run(T item) throws InterruptedException;
    }

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Map<String, List<StackReport>> reports = new ConcurrentHashMap<>();
    private final Map<String, String> managers = new ConcurrentHashMap<>();
    private final FleetLogs fleet;
    private final LogQuery query;
    private final LogListener listener;

    private Reading(FleetLogs fleet, LogQuery query, LogListener listener) {
      this.fleet = fleet;
      this.query = query;
      this.listener = listener;
    }

    LogQuery query() {
      return query;
    }

    LogListener listener() {
      return listener;
    }

    SecretNames names() {
      return fleet.names;
    }

    Executor threads() {
      return threads;
    }

    HostScan scan(String host) {
      HostScan scan =
          fleet
              .scans
              .afresh(
                  new Selection(
                      fleet.workspace, new Scope(query.scope().stacks(), Set.of(host), Set.of())))
              .getFirst();
      reports.put(host, scan.reports().toList());
      return scan;
    }

    /** Of the managers that list a swarm's service, only one reads its log. */
    boolean claims(String host, String service) {
      return managers.computeIfAbsent(service, _ -> host).equals(host);
    }

    Future<?> start(Task task) {
      return threads.submit(() -> {
        try {
          task.run();
        } catch (RuntimeException fault) {
          if (!threads.isShutdown()) {
            listener.problem("Driftline", Faults.describe(fault));
          }
        }
        return true;
      });
    }

    <T> void all(List<T> items, TaskOf<T> task) throws InterruptedException {
      await(items.stream().<Future<?>>map(item -> start(() -> task.run(item))).toList());
    }

    private static void await(List<Future<?>> tasks) throws InterruptedException {
      try {
        for (Future<?> task : tasks) {
          task.get();
        }
      } catch (ExecutionException e) {
        throw Background.cause(e);
      }
    }
  }
}
