package dev.driftline.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import javafx.application.Platform;

/** Knocks at the window's thread every few milliseconds, and keeps the longest wait. */
final class Pauses {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final long EVERY_NANOS = 3_000_000;

  /**
   * In milliseconds.
   *
   * @param waited the longest time between two answers, with collections and waits for the renderer
   * @param work the most CPU time that the thread spent between two answers
   * @param total its CPU time in all
   */
  record Longest(double waited, double work, double total) {}

  private final AtomicLong waited = new AtomicLong();
  private final AtomicLong work = new AtomicLong();
  private final AtomicLong total = new AtomicLong();

  Pauses() {
    Thread.ofPlatform().daemon().start(this::knock);
  }

  /** Since the last call. */
  Longest take() {
    LockSupport.parkNanos(100 * EVERY_NANOS); // for the frame that is under way
    return new Longest(
        waited.getAndSet(0) / 1e6, work.getAndSet(0) / 1e6, total.getAndSet(0) / 1e6);
  }

  private void knock() {
    long cpu = answer();
    long time = System.nanoTime();
    while (true) {
      LockSupport.parkNanos(EVERY_NANOS);
      long cpuNow = answer();
      long now = System.nanoTime();
      waited.accumulateAndGet(now - time - EVERY_NANOS, Math::max);
      work.accumulateAndGet(cpuNow - cpu, Math::max);
      total.addAndGet(cpuNow - cpu);
      cpu = cpuNow;
      time = now;
    }
  }

  private static long answer() {
    return CompletableFuture.supplyAsync(THREADS::getCurrentThreadCpuTime, Platform::runLater)
        .join();
  }
}
