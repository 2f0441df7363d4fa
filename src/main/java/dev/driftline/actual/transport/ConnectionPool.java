package dev.driftline.actual.transport;

import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.BodyReader;
import dev.driftline.actual.engine.Handshake;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Keeps a few connections to one engine alive, and runs each call on one that works. */
final class ConnectionPool implements AutoCloseable {
  /**
   * An engine that answers this fast is served best by one connection, as each costs a login or a
   * client.
   */
  private static final Duration NEAR = Duration.ofMillis(8);

  private static final Duration WAIT_WHEN_NEAR = Duration.ofMillis(400);

  /** From here on, more connections pay for themselves within one read. */
  private static final Duration FAR = Duration.ofMillis(50);

  private static final Duration POLL = Duration.ofMillis(25);

  private final Transport transport;
  private final Semaphore callSlots;
  private final BlockingQueue<Connection> idle;
  private final Set<Connection> open = ConcurrentHashMap.newKeySet();
  private final Set<Connection> inLongCalls = ConcurrentHashMap.newKeySet();
  private final AtomicLong fastestNanos = new AtomicLong(Long.MAX_VALUE);
  private volatile boolean closed;

  private final Semaphore steps;

  ConnectionPool(Transport transport) {
    this.steps = new Semaphore(transport.mostConnections() * 3 / 4, true);
    this.transport = transport;
    this.callSlots = new Semaphore(transport.mostConnections(), true);
    this.idle = new ArrayBlockingQueue<>(transport.mostConnections(), true);
  }

  Semaphore steps() {
    return steps;
  }

  Handshake handshake() throws InterruptedException {
    Optional<Connection> any = open.stream().findAny();
    if (any.isPresent()) {
      return any.get().handshake();
    }
    Connection connection = connect();
    giveBack(connection, true);
    return connection.handshake();
  }

  <T> T run(ApiCall call, BodyReader<T> reader) throws IOException, InterruptedException {
    int permits = call.isLong() ? 0 : 1;
    callSlots.acquire(permits);
    try {
      Connection used = reuse();
      if (used != null) {
        Answer answer = sendUnlessStale(used, call);
        if (answer != null) {
          return read(used, answer, reader);
        }
        dropIdle(); // what ended one, such as a restart, has most likely ended them all
      }
      Connection fresh = connect();
      return read(fresh, send(fresh, call), reader);
    } finally {
      callSlots.release(permits);
    }
  }

  /** As {@link Connection#pipeline}, if a connection is open. A login may wait for the user. */
  <T> List<Optional<T>> pipeline(List<ApiCall> reads, BodyReader<T> reader)
      throws InterruptedException {
    callSlots.acquire();
    try {
      Connection connection = reuse();
      if (connection == null) {
        return List.of();
      }
      List<Optional<T>> results = List.of();
      try {
        results = connection.pipeline(reads, reader);
        return results;
      } finally {
        giveBack(connection, results.size() == reads.size());
      }
    } finally {
      callSlots.release();
    }
  }

  @Override
  public void close() {
    closed = true;
    open.forEach(this::drop);
  }

  private @Nullable Connection reuse() throws InterruptedException {
    Connection free = null;
    for (Duration waited = Duration.ZERO;
        free == null
            && waited.compareTo(waitBeforeConnecting()) < 0
            && !inLongCalls.containsAll(open);
        waited = waited.plus(POLL)) {
      free = idle.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
    }
    return free;
  }

  /** How long a call waits for a busy connection before it opens another. */
  private Duration waitBeforeConnecting() {
    long fastest = fastestNanos.get();
    if (fastest < NEAR.toNanos()) {
      return WAIT_WHEN_NEAR;
    }
    return fastest < FAR.toNanos() ? transport.waitBeforeConnecting() : POLL;
  }

  private Connection connect() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Connection connection = transport.connect();
    open.add(connection);
    if (open.size() == 1) {
      long start = System.nanoTime();
      boolean answered = connection.isAlive();
      fastestNanos.set(answered ? System.nanoTime() - start : Long.MAX_VALUE);
    }
    return connection;
  }

  /** A read can be sent again. A change cannot, so its connection is tried with a ping first. */
  private @Nullable Answer sendUnlessStale(Connection connection, ApiCall call) throws IOException {
    if (!call.onlyReads() && !connection.isAlive()) {
      drop(connection);
      return null;
    }
    try {
      return send(connection, call);
    } catch (IOException e) {
      if (call.onlyReads()) {
        return null;
      }
      throw e;
    }
  }

  private Answer send(Connection connection, ApiCall call) throws IOException {
    if (call.isLong()) {
      inLongCalls.add(connection);
    }
    try {
      long start = System.nanoTime();
      Answer answer = connection.send(call);
      fastestNanos.accumulateAndGet(System.nanoTime() - start, Math::min);
      return answer;
    } catch (IOException | RuntimeException e) {
      drop(connection);
      throw e;
    }
  }

  private <T> T read(Connection connection, Answer answer, BodyReader<T> reader)
      throws IOException {
    try {
      if (answer.status() >= 300 && answer.status() != 304) {
        throw answer.refusal();
      }
      return reader.read(answer.body());
    } finally {
      giveBack(connection, answer.leavesConnectionUsable());
    }
  }

  private void giveBack(Connection connection, boolean usable) {
    inLongCalls.remove(connection);
    if (!usable || !idle.offer(connection) || closed) {
      drop(connection);
    }
  }

  private void dropIdle() {
    List<Connection> stale = new ArrayList<>();
    idle.drainTo(stale);
    stale.forEach(this::drop);
  }

  private void drop(Connection connection) {
    inLongCalls.remove(connection);
    if (open.remove(connection)) {
      connection.close();
    }
  }
}
