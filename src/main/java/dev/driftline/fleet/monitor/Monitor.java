package dev.driftline.fleet.monitor;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.process.AtExit;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.scan.ReadObserver;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.scan.Selection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Given to a fleet's {@code watch}, it turns that fleet's reads into events and alerts until the
 * fleet is closed. It reads no host by itself, and changes none.
 */
public final class Monitor implements ReadObserver {
  private static final Duration HEARTBEAT = Duration.ofMinutes(1);

  private final Scope scope;
  private final Computer computer;
  private final MonitorListener listener;
  private final Map<String, HostMonitor> hosts = new LinkedHashMap<>();
  private final List<Thread> threads = new ArrayList<>();
  private volatile Runnable endRecording = () -> {};

  public Monitor(Scope scope, Computer computer, MonitorListener listener) {
    this.scope = scope;
    this.computer = computer;
    this.listener = listener;
  }

  @Override
  public Scope scope() {
    return scope;
  }

  @Override
  public void started(Selection selection, Map<String, Host> all) {
    Recorder recorder = new Recorder(selection.workspace(), scope, computer, listener);
    for (String name : selection.hosts()) {
      if (all.get(name) instanceof Host.Live live) {
        hosts.put(name, new HostMonitor(live, selection, hosts.values(), recorder, listener));
      }
    }
    List<Runnable> jobs = new ArrayList<>(hosts.values());
    jobs.addAll(recorder.deliveries());
    jobs.add(() -> beat(recorder));
    jobs.forEach(job -> threads.add(Thread.ofVirtual().name("monitor").start(job)));
    endRecording = recorder::close;
    AtExit.addFirst(this, endRecording);
  }

  @Override
  public void observe(List<HostScan> scans) {
    scans.forEach(scan ->
        Optional.ofNullable(hosts.get(scan.host().name())).ifPresent(host -> host.observe(scan)));
  }

  @Override
  public void ended() {
    endRecording.run();
    AtExit.remove(this);
    threads.forEach(Thread::interrupt);
  }

  @Override
  public void changed(String host) {
    listener.changed(host);
  }

  @Override
  public void following(String host) {
    listener.following(host);
  }

  @Override
  public void lost(String host, @Nullable Instant lastHeard) {
    listener.lost(host, lastHeard);
  }

  private void beat(Recorder recorder) {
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
