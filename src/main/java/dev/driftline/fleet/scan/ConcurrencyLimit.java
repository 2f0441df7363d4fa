package dev.driftline.fleet.scan;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Lets only a few hosts at once do some part of their scan, for as long as those get on. */
final class ConcurrencyLimit {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** So that the window gets its turn. */
  static final ConcurrencyLimit TO_COMPUTE = new ConcurrencyLimit(CORES);

  /** A stack takes most memory between its load and its verdict. */
  static final ConcurrencyLimit TO_HOLD_STACKS = new ConcurrencyLimit(Math.max(8, CORES));

  /** A holder may be waiting for a generator or a far host, which must hold up no other. */
  private static final Duration STALLED = Duration.ofMillis(300);

  private static final AtomicLong STEPS = new AtomicLong();

  private final Semaphore free;
  private final Set<Thread> holders = ConcurrentHashMap.newKeySet();

  private ConcurrencyLimit(int most) {
    free = new Semaphore(most, true);
  }

  <T> T take(Supplier<T> work) {
    acquire();
    try {
      return work.get();
    } finally {
      release();
    }
  }

  /** Lets another go ahead while this thread waits for a host. */
  <T> T releasedFor(Supplier<T> wait) {
    boolean held = release();
    try {
      return wait.get();
    } finally {
      if (held) {
        acquire();
      }
    }
  }

  /** Each item counts as getting on. */
  <T> void forEach(Iterable<T> items, Consumer<T> work) {
    take(() -> {
      for (T item : items) {
        work.accept(item);
        STEPS.incrementAndGet();
      }
      return true;
    });
  }

  private boolean release() {
    boolean held = holders.remove(Thread.currentThread());
    if (held) {
      free.release();
    }
    return held;
  }

  private void acquire() {
    try {
      long seen;
      do {
        seen = STEPS.get();
        if (free.tryAcquire(STALLED.toMillis(), TimeUnit.MILLISECONDS)) {
          holders.add(Thread.currentThread());
          return;
        }
      } while (STEPS.get() != seen);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
