package dev.driftline.feature.alerts;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import dev.driftline.base.Log;
import dev.driftline.desired.workspace.Receiver;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.Outbox;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends one receiver's alerts from the outbox, in order, until its thread is interrupted. */
public final class Deliveries implements Runnable {
  private static final int MOST_TRIES = 20;
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

  private final Sender sender;
  private final Supplier<Outbox> outbox;
  private final Predicate<Event> wanted;
  private final Consumer<String> warn;
  private final Semaphore queued = new Semaphore(0);
  private final Semaphore idle = new Semaphore(1, true);

  /** An alert that is not {@code wanted} stays in the outbox, for a watcher with a wider scope. */
  public Deliveries(
      Sender sender, Supplier<Outbox> outbox, Predicate<Event> wanted, Consumer<String> warn) {
    this.wanted = wanted;
    this.sender = sender;
    this.outbox = outbox;
    this.warn = warn;
  }

  /** Names a receiver in the outbox, which must not hold its address. */
  public static String key(Receiver receiver) {
    return Hashes.sha256(Json.compact(receiver.json())).substring(0, 16);
  }

  /** Says that the outbox may hold more. */
  public void wake() {
    queued.release();
  }

  /**
   * Sends no more. Waits a moment for an alert that is under way, which would else be sent again.
   */
  public void stop() {
    try {
      var _ = idle.tryAcquire(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void run() {
    try {
      while (true) {
        queued.drainPermits();
        Duration pause;
        idle.acquire();
        try {
          pause = sendNext();
        } catch (DriftlineException e) {
          Log.debug(
              "the outbox failed: {}", e); // whoever records says what is wrong with the store
          pause = LONGEST_PAUSE;
        } finally {
          idle.release();
        }
        var _ = queued.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS);
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns how long there is nothing more to do. */
  private Duration sendNext() throws InterruptedException {
    Outbox box = outbox.get();
    Outbox.Item item = box.next(key(sender.receiver()), wanted).orElse(null);
    if (item == null) {
      return LONGEST_PAUSE;
    }
    Duration early = Duration.between(Instant.now(), item.due());
    // Any later, and the clock was set back.
    if (early.isPositive() && early.compareTo(LONGEST_PAUSE) <= 0) {
      return early.plusMillis(1);
    }
    if (box.claim(item, Instant.now().plus(Sender.LIMIT.multipliedBy(2)))) {
      Sender.Failure failure = sender.send(item.alert()).orElse(null);
      Duration pause = failure == null ? null : pauseAfter(failure, item.tries() + 1);
      if (pause == null) {
        box.remove(item);
      } else {
        box.postpone(item, Instant.now().plus(pause));
      }
      if (failure != null && (pause == null || item.tries() == 0)) {
        warn.accept(
            "An alert did not reach the %s: %s. %s"
                .formatted(
                    sender.receiver(),
                    failure.words(),
                    pause == null ? "It is dropped." : "It will be sent again."));
      }
    }
    return Duration.ZERO;
  }

  /** Null if there is to be no further try. */
  static @Nullable Duration pauseAfter(Sender.Failure failure, int tries) {
    if (!failure.passing() || tries >= MOST_TRIES) {
      return null;
    }
    long seconds = Math.max(1L << (tries - 1), failure.retryAfter().toSeconds());
    return Duration.ofSeconds(Math.min(seconds, LONGEST_PAUSE.toSeconds()));
  }
}
