package dev.driftline.actual.engine;

import dev.driftline.base.Background;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/** Makes many calls to one engine at once, so that their round trips overlap. */
public final class Parallel implements AutoCloseable {
  private static final int WIDTH = 16;

  private final ExecutorService threads =
      Executors.newFixedThreadPool(WIDTH, Thread.ofVirtual().factory());
  private final BlockingQueue<Future<?>> ended = new LinkedBlockingQueue<>();
  private int running;

  /** Keeps the order. */
  public static <A, B> List<B> map(Collection<A> items, Function<A, B> call) {
    try (Parallel calls = new Parallel()) {
      List<Future<B>> results =
          items.stream().map(item -> calls.start(() -> call.apply(item))).toList();
      calls.await();
      return results.stream().map(Future::resultNow).toList();
    }
  }

  public <T> Future<T> start(Callable<T> call) {
    FutureTask<T> task =
        new FutureTask<>(call) {
          @Override
          protected void done() {
            ended.add(this);
          }
        };
    running++;
    threads.execute(task);
    return task;
  }

  /** Waits for all calls, or for the first failure. */
  public void await() {
    try {
      for (; running > 0; running--) {
        ended.take().get();
      }
    } catch (ExecutionException e) {
      throw Background.cause(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new EngineException("Interrupted while reading the host.", e);
    }
  }

  /** Ends the calls that still run. */
  @Override
  public void close() {
    threads.shutdownNow();
    threads.close();
  }
}
