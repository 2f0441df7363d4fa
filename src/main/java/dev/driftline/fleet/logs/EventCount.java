package dev.driftline.fleet.logs;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/** Counts a host's events, so that a thread can wait for the next and miss none meanwhile. */
final class EventCount {
  static final Duration NO_LIMIT = Duration.ofDays(365);

  /** Events come in bursts, and one look serves them all. */
  private static final Duration BURST = Duration.ofMillis(50);

  private final AtomicReference<CountDownLatch> next = new AtomicReference<>(new CountDownLatch(1));

  /** The first event after some moment. */
  record Next(CountDownLatch latch) {
    void await(Duration limit) throws InterruptedException {
      var _ = latch.await(limit.toMillis(), TimeUnit.MILLISECONDS);
      Thread.sleep(BURST);
    }
  }

  Next next() {
    return new Next(Objects.requireNonNull(next.get()));
  }

  void happened() {
    Objects.requireNonNull(next.getAndSet(new CountDownLatch(1))).countDown();
  }
}
