package dev.driftline.fleet.monitor;

import dev.driftline.actual.watch.WatchListener;
import dev.driftline.base.StackId;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.Reason;
import java.util.List;
import java.util.Map;

/** Told what to read again, and what has been recorded. Calls come from any thread. */
public interface MonitorListener extends WatchListener {
  /** New events, oldest first, whichever watcher of the workspace stored them. */
  void recorded(List<Event> events);

  /** By service and {@link StackState#nameOf finding}, why each of a stack's differences began. */
  default void driftsSince(StackId stack, Map<String, Map<String, Reason>> reasons) {}

  /** Something keeps events from being stored, or alerts from being sent. */
  void warn(String message);
}
