package dev.driftline.base.process;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** What must not outlive the JVM, should its owner not get to end it. */
public final class AtExit {
  private static final Map<Object, Runnable> FIRST = new ConcurrentHashMap<>();
  private static final Map<Object, Runnable> PENDING = new ConcurrentHashMap<>();
  private static final ReadWriteLock MAKING = new ReentrantReadWriteLock();
  private static volatile boolean exiting;

  interface Maker<T> {
    T make() throws IOException;
  }

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(AtExit::cleanUp, "engine-exit"));
    } catch (IllegalStateException e) {
      // Shutdown has begun, so what is made from now on falls to the watchdog.
    }
  }

  private AtExit() {}

  /**
   * Makes something and adds its clean-up, unless it is too late for that. Other threads run on
   * during an exit, and one whose ssh was just ended would start another.
   */
  static <T> T unlessExiting(Maker<T> maker) throws IOException {
    Lock making = MAKING.readLock();
    making.lock();
    try {
      if (exiting) {
        throw new IOException("Driftline is exiting.");
      }
      return maker.make();
    } finally {
      making.unlock();
    }
  }

  static boolean exiting() {
    return exiting;
  }

  static void add(Object key, Runnable cleanUp) {
    PENDING.put(key, cleanUp);
  }

  /** For a clean-up on a host, which still needs ssh. */
  public static void addFirst(Object key, Runnable cleanUp) {
    FIRST.put(key, cleanUp);
  }

  public static void remove(Object key) {
    FIRST.remove(key);
    PENDING.remove(key);
  }

  private static void cleanUp() {
    FIRST.values().forEach(Runnable::run);
    Lock all = MAKING.writeLock();
    all.lock();
    try {
      exiting = true;
    } finally {
      all.unlock();
    }
    PENDING.values().forEach(Runnable::run);
    Watchdog.release();
  }
}
