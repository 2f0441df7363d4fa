package dev.driftline.drift.apply;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;

/** A stack's lock while this sync has it. It beats by itself until it is closed. */
public final class HeldLock implements AutoCloseable {
  public static final String LOST =
      "This sync lost its lock and stopped, as another may have taken over. Sync again to finish or undo what is left.";

  private static final Duration LONGEST_BEAT = Duration.ofSeconds(3);
  private static final int RELEASE_ATTEMPTS = 2;

  private final LockStore store;
  private final String id;
  private final Duration lease;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final ReentrantLock beating = new ReentrantLock();
  private long beats;
  private volatile boolean lost;

  /**
   * When the last beat that arrived was sent, by both clocks: one stops while this computer sleeps.
   */
  private volatile long beatNanos = System.nanoTime();

  private volatile Instant beatTime = Instant.now();

  HeldLock(LockStore store, String id, Duration lease) {
    this.store = store;
    this.id = id;
    this.lease = lease;
    Thread.ofVirtual().name("lock-pulse").start(this::pulse);
  }

  public boolean lost() {
    return lost;
  }

  /** Asks the host now, as no beat may have returned since the lock was taken away. */
  public void recheck() {
    try {
      if (!lost && !store.exists(id)) {
        lost = true;
      }
    } catch (EngineException e) {
      // A host that does not answer says nothing about the lock.
    }
  }

  /** An engine that sends a change only while this lock is held. */
  public Engine guard(Engine engine) {
    return new GuardedEngine(engine, this::require);
  }

  /** A lock that cannot be removed is left for the next sync to wait out. */
  @Override
  public void close() {
    closed.countDown();
    boolean interrupted = Thread.interrupted();
    for (int attempt = 1; attempt <= RELEASE_ATTEMPTS && !released(); attempt++) {
      interrupted |= Thread.interrupted();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean released() {
    try {
      store.remove(id);
      store.tidy();
      return true;
    } catch (EngineException e) {
      return e.getCause() instanceof TimeoutException; // a host that hangs is not asked twice
    }
  }

  /** Fails unless the lock is still there, and too fresh for a waiter to be about to remove it. */
  private void require() {
    if (!lost) {
      Duration fresh = lease.dividedBy(2);
      if (System.nanoTime() - beatNanos > fresh.toNanos()
          || beatTime.plus(fresh).isBefore(Instant.now())) {
        beat();
      } else if (!store.exists(id)) {
        lost = true;
      }
    }
    if (lost) {
      throw new SyncFailure(LOST);
    }
  }

  private void pulse() {
    long period = Math.min(LONGEST_BEAT.toMillis(), lease.toMillis() / 3);
    try {
      while (!lost && !closed.await(period, TimeUnit.MILLISECONDS)) {
        try {
          beat();
        } catch (EngineException e) {
          // The next beat may arrive, and no change is sent before one has.
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void beat() {
    beating.lock();
    try {
      long nanos = System.nanoTime();
      Instant time = Instant.now();
      store.beat(id, ++beats);
      beatNanos = nanos;
      beatTime = time;
    } catch (EngineException e) {
      if (e.status() == 0 || store.exists(id)) {
        throw e;
      }
      lost = true;
    } finally {
      beating.unlock();
    }
  }
}
