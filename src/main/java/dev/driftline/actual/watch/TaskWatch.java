package dev.driftline.actual.watch;

import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.EngineReads;
import dev.driftline.base.Log;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/**
 * Says when a swarm's count of running tasks has changed. A manager raises no event for a task on
 * another node, so it asks.
 *
 * @param connected false while the manager is lost, when asking would only be one more failed login
 */
public record TaskWatch(Engine manager, BooleanSupplier connected, Runnable changed)
    implements Runnable {
  private static final Duration POLL = Duration.ofSeconds(2);
  private static final int FAILED = 0;
  private static final ApiCall SERVICES =
      ApiCall.get(ApiPath.of("/services").with("status", "true"));

  /** Until it is interrupted. */
  @Override
  public void run() {
    int last = 1;
    try {
      while (true) {
        Thread.sleep(last == FAILED ? POLL.multipliedBy(15) : POLL);
        int now = connected.getAsBoolean() ? hash() : last;
        if (now != last) {
          last = now;
          changed.run();
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private int hash() {
    try {
      return manager.stream(
          SERVICES, body -> Arrays.hashCode(body.readNBytes(EngineReads.LARGEST_ANSWER)));
    } catch (EngineException e) {
      Log.debug("the services were not listed: {}", e); // the read that follows says why
      return FAILED;
    }
  }
}
