package dev.driftline.mode.compose.apply;

import dev.driftline.actual.state.Container;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.check.Lifetime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;

/** What one unit of a plan has changed so far, and how to confirm it or take it back. */
final class Journal {
  /** A container that was started and has yet to show that it works. */
  record Started(Step step, Container container, Lifetime lifetime, long startedNanos) {}

  private record Entry(Step step, Runnable undo, Runnable confirm) {}

  private record Trace(Step step, Runnable erase) {}

  private final List<Entry> entries = new ArrayList<>();
  private final List<Trace> traces = new ArrayList<>();
  private final Map<String, Container> stopped = new LinkedHashMap<>();
  private final List<Started> started = new CopyOnWriteArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final Set<String> upgraded = new TreeSet<>();

  /** Record a change before making it: an undo must cope with one that did not happen. */
  void record(Step step, Runnable undo, Runnable confirm) {
    entries.add(new Entry(step, undo, confirm));
  }

  void record(Step step, Runnable undo) {
    record(step, undo, () -> {});
  }

  /**
   * For what tells a later sync that this one did not finish. It is erased last, and only when all
   * has been undone and runs again.
   */
  void afterUndo(Step step, Runnable erase) {
    traces.add(new Trace(step, erase));
  }

  void noteStopped(Container container) {
    stopped.putIfAbsent(container.id(), container);
  }

  /** A new image of this service has run on its data. */
  void noteUpgraded(String service) {
    upgraded.add(service);
  }

  Set<String> upgraded() {
    return upgraded;
  }

  List<Started> started() {
    return started;
  }

  /** The steps that ran and are not confirmed yet. */
  List<Step> steps() {
    return steps;
  }

  Collection<Container> stopped() {
    return stopped.values();
  }

  boolean holdsChanges() {
    return !entries.isEmpty() || !stopped.isEmpty();
  }

  /** Makes one step's changes final. */
  void confirm(Step step) {
    List<Entry> own = entries.stream().filter(entry -> entry.step().equals(step)).toList();
    entries.removeAll(own);
    traces.removeIf(trace -> trace.step().equals(step));
    own.forEach(entry -> entry.confirm().run());
  }

  void confirm() {
    // Once one old container is gone there is no way back, so nothing stays to be undone.
    List<Entry> all = List.copyOf(entries);
    entries.clear();
    traces.clear();
    all.reversed().forEach(entry -> entry.confirm().run());
  }

  /** The latest first. */
  List<Runnable> erasures() {
    return traces.reversed().stream().map(Trace::erase).toList();
  }

  /** The latest first. */
  List<Runnable> undos() {
    return entries.reversed().stream().map(Entry::undo).toList();
  }
}
