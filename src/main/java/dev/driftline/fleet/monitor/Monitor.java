package dev.driftline.fleet.monitor;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.process.AtExit;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.scan.Selection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns the reads of a watched fleet into events and alerts. It reads no host by itself, and
 * changes none.
 */
public final class Monitor implements AutoCloseable {
  private static final Duration HEARTBEAT = Duration.ofMinutes(1);

  private final Recorder recorder;
  private final Map<String, HostMonitor> hosts = new LinkedHashMap<>();
  private final List<Thread> threads = new ArrayList<>();

  public Monitor(
      Selection selection, Map<String, Host> all, Computer computer, MonitorListener listener) {
    recorder = new Recorder(selection.workspace(), selection.scope(), computer, listener);
    for (String name : selection.hosts()) {
      if (all.get(name) instanceof Host.Live live) {
        hosts.put(name, new HostMonitor(live, selection, hosts.values(), recorder, listener));
      }
    }
    Stream.of(hosts.values(), recorder.deliveries(), List.<Runnable>of(() -> beat(listener)))
        .<Runnable>flatMap(Collection::stream)
        .forEach(work -> threads.add(Thread.ofVirtual().name("monitor").start(work)));
    AtExit.addFirst(this, recorder::close);
  }

  /** Takes what a read of the watched stacks has found. It does not block. */
  public void observe(List<HostScan> scans) {
    scans.forEach(scan ->
        Optional.ofNullable(hosts.get(scan.host().name())).ifPresent(host -> host.observe(scan)));
  }

  @Override
  public void close() {
    AtExit.remove(this);
    recorder.close();
    threads.forEach(Thread::interrupt);
  }

  private void beat(MonitorListener listener) {
    try {
      Thread.sleep(HostMonitor.SETTLE); // loading SQLite would slow the first read
      while (true) {
        try {
          if (recorder.wasSilent()) {
            hosts.values().forEach(HostMonitor::missedSome);
          }
          recorder.heartbeat();
        } catch (DriftlineException e) {
          listener.warn(e.getMessage());
        }
        Thread.sleep(HEARTBEAT);
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }
}
