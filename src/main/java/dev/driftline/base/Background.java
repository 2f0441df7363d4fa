package dev.driftline.base;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Work on another thread, and waiting for it. */
public final class Background {
  private static final Duration POLL = Duration.ofMillis(100);

  private Background() {}

  /**
   * On a platform thread: a virtual one that blocks outside Java, as on a pipe, holds up others.
   */
  public static <T> Future<T> start(String name, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread.ofPlatform().daemon().name(name).start(task);
    return task;
  }

  /** Throws a {@link CancellationException} once {@code cancelled}, which is polled, says so. */
  public static <T> T await(Future<T> task, Duration limit, @Nullable BooleanSupplier cancelled)
      throws ExecutionException, InterruptedException, TimeoutException {
    long start = System.nanoTime();
    while (true) {
      long left = TimeUnit.NANOSECONDS.convert(limit) - (System.nanoTime() - start);
      try {
        return task.get(
            cancelled == null ? left : Math.min(left, POLL.toNanos()), TimeUnit.NANOSECONDS);
      } catch (TimeoutException e) {
        if (cancelled == null || left <= POLL.toNanos()) {
          throw e;
        }
        if (cancelled.getAsBoolean()) {
          throw new CancellationException();
        }
      }
    }
  }

  /** What the work threw, to be thrown again on the thread that waited for it. */
  public static RuntimeException cause(ExecutionException failure) {
    return failure.getCause() instanceof RuntimeException cause
        ? cause
        : new IllegalStateException(failure.getCause());
  }
}
