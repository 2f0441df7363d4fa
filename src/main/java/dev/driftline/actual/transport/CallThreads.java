package dev.driftline.actual.transport;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Threads for calls to engines. They are virtual only once many are busy, as on a large fleet:
 * after a virtual thread has waited on a socket, the JVM takes 300 ms longer to exit.
 */
final class CallThreads {
  private static final int MOST_PLATFORM_THREADS = 128;
  private static final Duration IDLE = Duration.ofSeconds(5);

  private static final Executor POOL =
      new ThreadPoolExecutor(
          0,
          MOST_PLATFORM_THREADS,
          IDLE.toSeconds(),
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          Thread.ofPlatform().daemon().name("engine-call").factory(),
          (work, _) -> Thread.ofVirtual().name("engine-call").start(work));

  private CallThreads() {}

  static void start(Runnable work) {
    POOL.execute(work);
  }
}
