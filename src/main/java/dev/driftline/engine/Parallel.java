package dev.driftline.engine;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Makes many calls to one engine at once, so that their round trips overlap. */
final class Parallel {
  private static final int WIDTH = 16;

  private Parallel() {}

  /** Keeps the order. The first failure ends the other calls. */
  static <A, B> List<B> map(Collection<A> items, Function<A, B> call) {
    try (ExecutorService threads =
        Executors.newFixedThreadPool(WIDTH, Thread.ofVirtual().factory())) {
      var finished = new ExecutorCompletionService<B>(threads);
      List<Future<B>> results =
          items.stream().map(item -> finished.submit(() -> call.apply(item))).toList();
      try {
        for (int left = results.size(); left > 0; left--) {
          finished.take().get();
        }
        return results.stream().map(Future::resultNow).toList();
      } finally {
        threads.shutdownNow();
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new EngineException("Interrupted while reading the host.", e);
    }
  }
}
