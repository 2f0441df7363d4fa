package dev.driftline.fleet.logs;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineReads;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.actual.watch.EngineEvents;
import dev.driftline.actual.watch.WatchListener;
import dev.driftline.base.DriftlineException;
import dev.driftline.fleet.logs.LogTargets.Target;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a follower on each of one host's logs in scope, as containers come and go. */
final class HostLogs implements WatchListener {
  /** Each log takes a connection, and sshd drops logins when many come at once. */
  private static final int OPENED_AT_ONCE = 4;

  /**
   * A read of the stack may run its secret commands, so a crash loop must not cause one each time.
   */
  private static final Duration FRESH_FOR = Duration.ofSeconds(5);

  private final FleetLogs.Reading reading;
  private final Host host;
  private final EventCount events = new EventCount();
  private final Semaphore turns = new Semaphore(OPENED_AT_ONCE);
  private final AtomicBoolean broke = new AtomicBoolean();
  private final Map<String, LogFollower> followers = new ConcurrentHashMap<>();
  private final Map<String, Future<?>> running = new HashMap<>();
  private volatile @Nullable LogTargets targets;
  private volatile Set<String> judged = Set.of();
  private volatile boolean manager;
  private volatile boolean lost;
  private long readAt;

  HostLogs(FleetLogs.Reading reading, Host host) {
    this.reading = reading;
    this.host = host;
  }

  void readEarlierLines() throws InterruptedException {
    if (reading.query().follow() && host instanceof Host.Live live) {
      reading.threads().execute(new EngineEvents(host.name(), live.engine(), false, _ -> {}, this));
    }
    try {
      discover();
      catchUp();
    } catch (DriftlineException e) {
      report(e);
    }
  }

  void follow() throws InterruptedException {
    if (!(host instanceof Host.Live live)) {
      return;
    }
    while (true) {
      EventCount.Next event = events.next();
      Duration pause = EventCount.NO_LIMIT;
      if (broke.getAndSet(false)) {
        // A connection that died silently would never end by itself.
        running.values().forEach(task -> task.cancel(true));
        running.clear();
      }
      try {
        if (!lost) {
          keepUp(live.engine());
        }
        reading
            .listener()
            .problem(host.name(), lost ? "It does not answer. Driftline keeps trying." : "");
      } catch (DriftlineException e) {
        report(e);
        pause = LogFollower.RETRY;
      }
      event.await(pause);
    }
  }

  /** A call that ended because the user stopped reading is no fault of the host's. */
  private void report(DriftlineException failure) throws InterruptedException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedException();
    }
    reading.listener().problem(host.name(), failure.getMessage());
  }

  /** Reads the stack again, for its containers and its secrets. */
  synchronized void discover() {
    readAt = System.nanoTime();
    HostScan scan = reading.scan(host.name());
    LiveHost state = scan.state();
    if (state == null) {
      throw new DriftlineException(String.valueOf(scan.host().error()));
    }
    Inventory inventory = state.inventory();
    Instant earliest =
        reading.query().tail() == 0 && targets == null
            ? Timestamps.read(inventory.info().path("SystemTime"))
            : Instant.EPOCH;
    LogTargets found =
        new LogTargets(
            scan,
            state,
            reading.query(),
            reading.names(),
            host instanceof Host.Live live ? live.files() : null);
    for (Target target : found.all()) {
      if (!target.log().service() || reading.claims(host.name(), target.log().id())) {
        followers
            .computeIfAbsent(
                target.log().id(),
                _ -> new LogFollower(this, target, earliest, reading.query(), reading.listener()))
            .update(target);
      }
    }
    judged =
        Stream.concat(
                inventory.containers().stream().map(Container::id),
                inventory.swarm().services().stream().map(SwarmService::id))
            .collect(Collectors.toSet());
    manager = inventory.swarm().known();
    targets = found;
    events.happened();
  }

  synchronized void refresh() {
    if (System.nanoTime() - readAt > FRESH_FOR.toNanos()) {
      discover();
    }
  }

  EngineReads activity() {
    return host.activity();
  }

  /** Waits until another log may be opened. Gives what ends the turn, which may be run twice. */
  Runnable awaitTurn() throws InterruptedException {
    turns.acquire();
    AtomicBoolean held = new AtomicBoolean(true);
    return () -> turns.release(held.getAndSet(false) ? 1 : 0);
  }

  @Override
  public void changed(String name) {
    events.happened();
  }

  @Override
  public void following(String name) {
    if (lost) {
      lost = false;
      events.happened();
    }
  }

  @Override
  public void lost(String name, @Nullable Instant lastHeard) {
    lost = true;
    broke.set(true);
    events.happened();
  }

  private void catchUp() throws InterruptedException {
    reading.all(List.copyOf(followers.values()), LogFollower::readEarlierLines);
  }

  private void keepUp(Engine engine) throws InterruptedException {
    LogTargets known = targets;
    if (known == null) {
      discover();
      catchUp();
    } else if (hasNewcomer(engine, known)) {
      discover();
    }
    running
        .entrySet()
        .removeIf(ended -> ended.getValue().isDone() && followers.remove(ended.getKey()) != null);
    followers.forEach((id, follower) ->
        running.computeIfAbsent(id, _ -> reading.start(() -> follower.follow(engine, events))));
  }

  private boolean hasNewcomer(Engine engine, LogTargets known) {
    return engine
            .get(ApiPath.of("/containers/json").with("all", "1"))
            .valueStream()
            .anyMatch(each ->
                !judged.contains(each.path("Id").asText()) && known.mayInclude(each.path("Labels")))
        || (manager
            && engine
                .get(ApiPath.of("/services"))
                .valueStream()
                .anyMatch(each ->
                    !judged.contains(each.path("ID").asText())
                        && known.mayInclude(each.at("/Spec/Labels"))));
  }
}
