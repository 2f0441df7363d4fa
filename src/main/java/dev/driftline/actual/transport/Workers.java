package dev.driftline.actual.transport;

import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Background;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Runs each call on a thread of its own. Interrupting that closes the channel that it waits on,
 * which is the only way to end a call on every transport.
 */
final class Workers implements AutoCloseable {

  private static final Duration CLEAN_UP = Duration.ofSeconds(3);

  private static final int MOST_PLATFORM_THREADS = 128;

  /**
   * They are virtual only once many are busy, as on a large fleet: after a virtual thread has
   * waited on a socket, the JVM takes 300 ms longer to exit.
   */
  private static final Executor THREADS =
      new ThreadPoolExecutor(
          0,
          MOST_PLATFORM_THREADS,
          5,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          Thread.ofPlatform().daemon().name("engine-call").factory(),
          (work, _) -> Thread.ofVirtual().name("engine-call").start(work));

  private final Map<CountDownLatch, Future<?>> running = new ConcurrentHashMap<>();
  private volatile boolean closed;

  /** Runs {@code work} under the limit and the cancellation of {@code call}. */
  <T> T run(ApiCall call, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    CountDownLatch ended = new CountDownLatch(1);
    running.put(ended, task);
    try {
      if (closed) {
        task.cancel(false);
      }
      THREADS.execute(() -> {
        task.run();
        ended.countDown();
      });
      return Background.await(task, call.limit(), call.cancelled());
    } catch (ExecutionException e) {
      throw explained(call, e.getCause());
    } catch (TimeoutException e) {
      throw new EngineException(
          "The engine timed out: no complete answer to %s within %d s. Check that the host is up and not overloaded."
              .formatted(call, call.limit().toSeconds()),
          e);
    } catch (CancellationException e) {
      throw new EngineException(
          closed ? "The connection to the engine was closed." : "Cancelled.", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new EngineException("Interrupted while waiting for the engine.", e);
    } finally {
      if (task.cancel(true)) {
        awaitEnd(ended);
      }
      running.remove(ended);
    }
  }

  @Override
  public void close() {
    closed = true;
    Map<CountDownLatch, Future<?>> last = Map.copyOf(running);
    last.values().forEach(task -> task.cancel(true));
    last.keySet().forEach(Workers::awaitEnd);
  }

  private static RuntimeException explained(ApiCall call, @Nullable Throwable cause) {
    if (cause instanceof RuntimeException unchecked) {
      return unchecked;
    }
    String doubt = call.onlyReads() ? "" : " The engine may have carried it out.";
    return new EngineException(
        "The connection to the engine was lost during " + call + "." + doubt, cause);
  }

  /**
   * Waits for the worker to let go of its socket and its ssh, even if the caller is interrupted.
   */
  private static void awaitEnd(CountDownLatch ended) {
    boolean interrupted = Thread.interrupted();
    try {
      var _ = ended.await(CLEAN_UP.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
