package dev.driftline.fleet.scan;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** Does one job for each of several hosts, each on a thread of its own. */
public final class ParallelJobs {
  /** Reporting all that is done after each of many hosts would cost more than the jobs do. */
  private static final int REST_PER_REPORT = 9;

  private static final Executor THREADS =
      job -> Thread.ofPlatform().daemon().name("host").start(job);

  private ParallelJobs() {}

  /**
   * Keeps the order. While some jobs still run, {@code progress} gets the results of those that
   * have ended, on the caller's thread.
   */
  public static <H, R> List<R> of(List<H> hosts, Function<H, R> job, Consumer<List<R>> progress) {
    Semaphore ended = new Semaphore(0);
    CountDownLatch running = new CountDownLatch(hosts.size());
    List<CompletableFuture<R>> jobs =
        hosts.stream()
            .map(host -> CompletableFuture.supplyAsync(() -> job.apply(host), THREADS))
            .toList();
    for (CompletableFuture<R> each : jobs) {
      var _ =
          each.whenComplete((_, _) -> {
            running.countDown();
            ended.release();
          });
    }
    try {
      for (long rest = 0; !running.await(rest, TimeUnit.NANOSECONDS); ) {
        ended.acquire();
        ended.drainPermits();
        long start = System.nanoTime();
        if (running.getCount() > 0) {
          progress.accept(
              jobs.stream()
                  .filter(CompletableFuture::isDone)
                  .map(CompletableFuture::join)
                  .toList());
        }
        rest = (System.nanoTime() - start) * REST_PER_REPORT;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt(); // each job has a time limit, and is waited out
    }
    return jobs.stream().map(CompletableFuture::join).toList();
  }
}
