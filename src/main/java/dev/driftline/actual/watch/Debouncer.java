package dev.driftline.actual.watch;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Turns a burst of calls for one key into one, which comes a moment after the first. */
public final class Debouncer {
  private static final long DELAY_MILLIS = 120;

  private final Set<String> waiting = ConcurrentHashMap.newKeySet();
  private final Consumer<String> action;

  public Debouncer(Consumer<String> action) {
    this.action = action;
  }

  public void touch(String key) {
    if (waiting.add(key)) {
      CompletableFuture.delayedExecutor(DELAY_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
          .execute(() -> {
            waiting.remove(key);
            action.accept(key);
          });
    }
  }
}
