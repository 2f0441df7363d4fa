package dev.driftline.fleet.scan;

import dev.driftline.actual.watch.WatchListener;
import java.util.List;
import java.util.Map;

/** A listener that also sees what the reads find. Its calls must not block. */
public interface ReadObserver extends WatchListener {
  /** The stacks and hosts to watch. No other is followed. */
  Scope scope();

  /** Before any other call. */
  void started(Selection selection, Map<String, Host> hosts);

  /** A read of the whole fleet repeats each host as the others answer. */
  void observe(List<HostScan> scans);

  /** The fleet is being closed. */
  void ended();
}
