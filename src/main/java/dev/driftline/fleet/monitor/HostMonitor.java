package dev.driftline.fleet.monitor;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.watch.ContainerEvent;
import dev.driftline.base.Faults;
import dev.driftline.base.StackId;
import dev.driftline.drift.apply.LockStore;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.Evidence;
import dev.driftline.feature.timeline.StackState;
import dev.driftline.feature.timeline.Timeline;
import dev.driftline.feature.timeline.Transition;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.scan.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records one host's changes, until its thread is interrupted. A change counts once it has lasted a
 * moment and no sync holds its stack, so that the steps of a deploy are no incidents.
 */
final class HostMonitor implements Runnable {
  static final Duration SETTLE = Duration.ofSeconds(2);
  private static final Duration TICK = Duration.ofMillis(250);
  private static final Duration RECHECK = Duration.ofSeconds(1);
  private static final Duration RECHECK_LOOP = Duration.ofSeconds(2);
  private static final Duration AFTER_FAULT = Duration.ofSeconds(30);

  /**
   * Longer than any lease: a lock whose pulse stands still for this long was left by a killed sync.
   */
  private static final Duration DEAD_LOCK = Duration.ofSeconds(50);

  private final Host.Live host;
  private final Selection selection;
  private final Collection<HostMonitor> all;
  private final Recorder recorder;
  private final MonitorListener listener;
  private final Semaphore arrived = new Semaphore(0);

  /** Another address under the same name is another host. */
  private final String key;

  private final Map<String, Known> known = new HashMap<>();
  private final Map<String, Pending> pending = new HashMap<>();
  private final Map<String, Pulse> pulses = new HashMap<>();
  private volatile @Nullable Reading first;
  private volatile @Nullable Reading latest;
  private volatile boolean watched;
  private boolean reached;
  private boolean loaded;
  private Instant rechecked = Instant.EPOCH;

  /** A state, and the text that the store had for it. The state may know more, as of secrets. */
  private record Known(StackState state, String stored) {}

  /** A difference that has yet to last. */
  private record Pending(Instant noticed, long dueNanos, boolean watched, boolean wasLocked) {}

  private record Pulse(String value, Instant since) {}

  /** {@code report} is null for the host itself. */
  private record Found(String name, StackState state, @Nullable StackReport report) {
    /** A swarm's stack may yet turn out to be that of a manager which has not answered. */
    boolean isSettled() {
      return state.isWell()
          && (report == null
              || report.services().stream().allMatch(service -> service.swarm() == null));
    }
  }

  HostMonitor(
      Host.Live host,
      Selection selection,
      Collection<HostMonitor> all,
      Recorder recorder,
      MonitorListener listener) {
    this.host = host;
    this.selection = selection;
    this.all = all;
    this.recorder = recorder;
    this.listener = listener;
    key = host.name() + " " + host.address();
  }

  /** A read of the whole fleet repeats a host as the others answer, and may be overtaken. */
  synchronized void observe(HostScan scan) {
    Reading last = latest;
    Instant now = Instant.now();
    boolean newer =
        last == null
            || scan.host().readAt().isAfter(last.at())
            || last.at().isAfter(now)
            || (scan.host().readAt().equals(last.at())
                && scan.verdicts().size() > last.scan().verdicts().size());
    if (newer) {
      latest = new Reading(scan, now);
      if (!reached && scan.host().reachable()) {
        reached = true;
        first = latest;
      }
      arrived.release();
    }
  }

  /** What the next read finds may be older than it seems. */
  void missedSome() {
    watched = false;
  }

  @Override
  public void run() {
    try {
      arrived.acquire();
      while (true) {
        arrived.drainPermits();
        Duration pause;
        try {
          if (!loaded) {
            load();
            loaded = true;
          }
          Reading opening = first;
          if (opening != null) {
            first = null;
            step(opening, true);
          }
          pause = step(Objects.requireNonNull(latest), false);
        } catch (RuntimeException e) {
          if (Thread.currentThread().isInterrupted()) {
            return;
          }
          listener.warn(Faults.describe(e));
          pause = AFTER_FAULT;
        }
        if (pause == null) {
          arrived.acquire();
        } else {
          var _ = arrived.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS);
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Returns when to look again although no read arrives; null for never. What the {@code opening}
   * read finds well is recorded at once, so that a change right after it is known as one.
   */
  private @Nullable Duration step(Reading reading, boolean opening) {
    Map<String, Container> containers = reading.containers();
    Instant hostTime = reading.hostTime().orElse(Instant.EPOCH);
    List<Found> changed =
        found(reading, containers, hostTime).stream().filter(this::differs).toList();
    pending.keySet().retainAll(changed.stream().map(Found::name).collect(Collectors.toSet()));
    List<Found> due = new ArrayList<>();
    boolean unsure = false;
    for (Found found : changed) {
      boolean locked = isLocked(found.name(), reading);
      Pending waiting = pending.get(found.name());
      if (waiting == null || locked) {
        boolean followed = waiting == null ? watched && !recorder.wasSilent() : waiting.watched();
        waiting = new Pending(reading.at(), System.nanoTime() + SETTLE.toNanos(), followed, locked);
        pending.put(found.name(), waiting);
      }
      boolean baseline =
          opening && !locked && !known.containsKey(found.name()) && found.isSettled();
      if (baseline || System.nanoTime() - waiting.dueNanos() >= 0) {
        due.add(found);
      }
      // Neither the end of a lock nor that of a passing fault raises an event.
      unsure |=
          locked
              || (found.state().sync() == SyncState.UNKNOWN
                  && reading.at().equals(waiting.noticed()));
    }
    if (!due.isEmpty()) {
      record(due, reading, containers);
    }
    watched = reading.scan().host().reachable();
    boolean looping =
        reading.hasLoopThatMayHaveEnded()
            || known.values().stream().anyMatch(last -> last.state().isLooping(hostTime));
    Duration age =
        Duration.between(Collections.max(List.of(rechecked, reading.received())), Instant.now())
            .abs();
    if ((unsure || looping) && age.compareTo(unsure ? RECHECK : RECHECK_LOOP) >= 0) {
      rechecked = Instant.now();
      listener.changed(host.name());
    }
    return pending.isEmpty() ? (looping ? RECHECK : null) : TICK;
  }

  private List<Found> found(Reading reading, Map<String, Container> containers, Instant hostTime) {
    HostScan scan = reading.scan();
    boolean reachable = scan.host().reachable();
    List<Found> found = new ArrayList<>();
    found.add(
        new Found(
            Reading.HOST,
            StackState.bare(reachable ? SyncState.IN_SYNC : SyncState.UNKNOWN, reading.at()),
            null));
    if (!reachable) {
      return found;
    }
    Set<String> named = selection.scope().stacks();
    Stream.concat(
            scan.verdicts().stream()
                .filter(verdict -> !isReportedElsewhere(verdict, reading))
                .map(HostScan.Verdict::report),
            scan.unmanaged().stream().filter(stack -> named.contains(stack.id().name())))
        .filter(stack ->
            !stack.details().isPreview() && (named.isEmpty() || named.contains(stack.id().name())))
        .forEach(stack -> {
          StackState state = StackState.of(stack, containers, reading.at());
          Known last = known.get(stack.id().name());
          if (last != null) {
            state = state.after(last.state(), hostTime);
          }
          found.add(new Found(stack.id().name(), state, stack));
        });
    Set<String> present = new HashSet<>();
    found.forEach(each -> present.add(each.name()));
    scan.verdicts().forEach(verdict -> present.add(verdict.report().id().name()));
    selection.stacksOn(host.name()).forEach(stack -> present.add(stack.id().name()));
    known.forEach((name, last) -> {
      // An unmanaged project that another watcher was asked to follow is not this one's to drop.
      boolean own =
          named.isEmpty() ? last.state().sync() != SyncState.UNMANAGED : named.contains(name);
      if (own && !present.contains(name)) {
        StackReport gone =
            new StackReport(
                new StackId(name, host.name()),
                null,
                SyncState.UNMANAGED,
                Health.HEALTHY,
                List.of(),
                List.of(),
                List.of());
        found.add(new Found(name, StackState.bare(SyncState.UNMANAGED, reading.at()), gone));
      }
    });
    return found;
  }

  /**
   * A swarm's stack is its first manager's, and a cluster's lost machine is one alert of its own.
   */
  private boolean isReportedElsewhere(HostScan.Verdict verdict, Reading own) {
    String name = verdict.report().id().name();
    if (verdict.mode().schedulesTasks()) {
      return all.stream()
          .takeWhile(other -> !other.equals(this))
          .flatMap(other -> Stream.ofNullable(other.latest))
          .anyMatch(other -> other.managesSameSwarmAs(own) && other.has(name));
    }
    return verdict.mode().spansHosts()
        && verdict.report().sync() == SyncState.UNKNOWN
        && all.stream()
            .flatMap(other -> Stream.ofNullable(other.latest))
            .anyMatch(other -> !other.scan().host().reachable() && other.has(name));
  }

  private boolean differs(Found found) {
    Known last = known.get(found.name());
    return last == null || !last.state().readsLike(found.state());
  }

  private boolean isLocked(String stack, Reading reading) {
    HostScan.Verdict verdict =
        reading.scan().verdicts().stream()
            .filter(each -> each.report().id().name().equals(stack))
            .findFirst()
            .orElse(null);
    if (verdict == null) {
      return false;
    }
    for (HostMonitor holder : verdict.mode().spansHosts() ? all : List.of(this)) {
      LockStore lock =
          verdict.mode().lock(holder.host.engine(), verdict.source().read().config().project());
      Reading seen = holder.equals(this) ? reading : holder.latest;
      if (seen != null && seen.holds(lock) && isAlive(stack, lock, holder)) {
        return true;
      }
    }
    return false;
  }

  /** A lock that is gone by now still held when the host was read, in the middle of the sync. */
  private boolean isAlive(String stack, LockStore lock, HostMonitor holder) {
    Pulse last = pulses.get(stack);
    Instant now = Instant.now();
    if (last != null && Duration.between(last.since(), now).abs().compareTo(DEAD_LOCK) < 0) {
      return true;
    }
    String pulse;
    try {
      pulse = lock.look().map(seen -> seen.id() + seen.pulse()).orElse(now.toString());
    } catch (EngineException e) {
      return true; // the next read says that the host is lost
    }
    if (last != null && last.value().equals(pulse)) {
      return false;
    }
    pulses.put(stack, new Pulse(pulse, now));
    if (!holder.equals(this)) {
      listener.changed(holder.host.name());
    }
    return true;
  }

  private void record(List<Found> due, Reading reading, Map<String, Container> containers) {
    Map<String, String> stored = load();
    Supplier<List<ContainerEvent>> engineEvents =
        once(() ->
            reading
                .hostTime()
                .map(time -> ContainerEvent.recent(host.engine(), time))
                .orElse(List.of()));
    List<Timeline.Update> updates = new ArrayList<>();
    Map<String, StackState> states = new HashMap<>();
    List<Event> events = new ArrayList<>();
    for (Found found : due) {
      StackState before =
          Optional.ofNullable(known.get(found.name())).map(Known::state).orElse(null);
      Pending waited = Objects.requireNonNull(pending.remove(found.name()));
      if (!differs(found)
          || (before == null
              && found.state().sync() == SyncState.UNMANAGED
              && found.state().services().isEmpty())) {
        continue; // another watcher has recorded it
      }
      if (before != null
          && before.seen().isAfter(reading.at())
          && before.seen().isBefore(Instant.now())) {
        listener.changed(host.name()); // or has read the host since
        continue;
      }
      StackState after = found.state();
      StackReport report = found.report();
      if (report != null) {
        Transition transition =
            new Transition(
                report,
                before,
                after,
                new Evidence(
                    waited.noticed(),
                    waited.watched() && before != null,
                    containers,
                    reading
                        .inventory()
                        .map(inventory -> inventory.swarm().services())
                        .orElse(List.of()),
                    reading.skew(),
                    engineEvents,
                    once(() -> recorder.lastSync(report.id())),
                    waited.wasLocked(),
                    HostMonitor::saved));
        events.addAll(transition.events());
        after = transition.after();
      } else if (before != null || after.sync() == SyncState.UNKNOWN) {
        events.add(
            Event.ofHost(
                host.name(),
                reading.scan().host().error(),
                waited.noticed(),
                before == null ? Event.Alert.FOUND : Event.Alert.NEW));
      }
      updates.add(
          new Timeline.Update(
              found.name(), stored.get(found.name()), after == null ? null : after.stored()));
      if (after != null) {
        states.put(found.name(), after);
      }
    }
    if (recorder.record(key, updates, events)) {
      for (Timeline.Update update : updates) {
        StackState state = states.get(update.stack());
        remember(
            update.stack(),
            state == null ? null : new Known(state, Objects.requireNonNull(update.after())));
      }
    } else {
      load();
      var _ = recorder.record(key, List.of(), List.of()); // hears what the other one stored
      arrived.release();
    }
  }

  /** Takes over what other watchers have stored. */
  private Map<String, String> load() {
    Map<String, String> stored = recorder.states(key);
    if (!stored.isEmpty() && !recorder.isRelocated()) {
      known.keySet().retainAll(stored.keySet());
    }
    stored.forEach((name, text) -> {
      Known last = known.get(name);
      if (last == null || !last.stored().equals(text)) {
        try {
          remember(name, new Known(StackState.parse(text), text));
        } catch (IllegalArgumentException damaged) {
          remember(name, null); // it is then seen as if for the first time
        }
      }
    });
    return stored;
  }

  private void remember(String stack, @Nullable Known state) {
    known.compute(stack, (_, _) -> state);
    listener.driftsSince(
        new StackId(stack, host.name()), state == null ? Map.of() : state.state().since());
  }

  private static Optional<Instant> saved(Path file) {
    try {
      return Optional.of(Files.getLastModifiedTime(file).toInstant());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static <T> Supplier<T> once(Supplier<T> work) {
    Map<Boolean, T> result = new HashMap<>();
    return () -> result.computeIfAbsent(true, _ -> work.get());
  }
}
