package dev.driftline.engine;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What must not outlive the JVM, should its owner not get to end it. */
final class AtExit {
  private static final Map<Object, Runnable> PENDING = new ConcurrentHashMap<>();

  static {
    try {
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(() -> PENDING.values().forEach(Runnable::run), "engine-exit"));
    } catch (IllegalStateException e) {
      // Shutdown has begun, and each owner still ends what it starts.
    }
  }

  private AtExit() {}

  static void add(Object key, Runnable cleanUp) {
    PENDING.put(key, cleanUp);
  }

  static void remove(Object key) {
    PENDING.remove(key);
  }
}
