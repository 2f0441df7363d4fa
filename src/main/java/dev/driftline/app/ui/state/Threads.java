package dev.driftline.app.ui.state;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Faults;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where slow work runs, and where its result is announced. Tests use one thread for both. */
public record Threads(Executor background, Executor ui) {
  /** Runs {@code work} off the window's thread, and one of the callbacks on it. */
  public <T> void run(Supplier<T> work, Consumer<T> done, Consumer<DriftlineException> failed) {
    background.execute(() -> {
      try {
        T result = work.get();
        ui.execute(() -> done.accept(result));
      } catch (RuntimeException | Error failure) {
        // Whatever went wrong, the window must stop waiting.
        ui.execute(() -> failed.accept(forOperator(failure)));
      }
    });
  }

  /** Runs work on the window's thread, after a pause. */
  public Executor after(Duration pause) {
    return CompletableFuture.delayedExecutor(pause.toMillis(), TimeUnit.MILLISECONDS, ui);
  }

  /** Passes values to the window's thread. While that is busy, a newer one replaces an older. */
  public <T> Consumer<T> newestOnly(Consumer<T> show) {
    AtomicReference<@Nullable T> newest = new AtomicReference<>();
    return value -> {
      newest.set(value);
      ui.execute(() -> Optional.ofNullable(newest.getAndSet(null)).ifPresent(show));
    };
  }

  private static DriftlineException forOperator(Throwable failure) {
    return failure instanceof DriftlineException known
        ? known
        : new DriftlineException(Faults.describe(failure), failure);
  }
}
