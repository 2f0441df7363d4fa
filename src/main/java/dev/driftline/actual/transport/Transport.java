package dev.driftline.actual.transport;

import java.time.Duration;

/** A way to reach one engine. */
interface Transport {
  /** Fails with an {@link EngineException} that says why and what to do. */
  Connection connect() throws InterruptedException;

  default int mostConnections() {
    return 16;
  }

  /** How long a call waits for a busy connection to a host that is neither near nor far. */
  default Duration waitBeforeConnecting() {
    return Duration.ofMillis(30);
  }
}
