package dev.driftline.fleet;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Lets only as many hosts be judged at once as there are cores, so that the window gets its turn.
 */
final class Cores {
  /** A holder may be waiting for a generator or a far host, which must hold up no other. */
  private static final Duration STALLED = Duration.ofMillis(300);

  private static final Semaphore FREE =
      new Semaphore(Runtime.getRuntime().availableProcessors(), true);
  private static final AtomicLong STEPS = new AtomicLong();

  private Cores() {}

  static <T> void forEach(Iterable<T> items, Consumer<T> work) {
    boolean held = acquire();
    try {
      for (T item : items) {
        work.accept(item);
        if (held) {
          STEPS.incrementAndGet();
        }
      }
    } finally {
      if (held) {
        FREE.release();
      }
    }
  }

  private static boolean acquire() {
    try {
      long seen;
      do {
        seen = STEPS.get();
        if (FREE.tryAcquire(STALLED.toMillis(), TimeUnit.MILLISECONDS)) {
          return true;
        }
      } while (STEPS.get() != seen);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return false;
  }
}
