package dev.driftline.drift.apply;

import java.util.Map;
import java.util.Optional;

/** Where one stack's lock lives: in an object that only one computer can create under its name. */
public interface LockStore {
  /** A lock as it was found. Its {@code pulse} differs after each {@link LockStore#beat}. */
  record Seen(String id, Map<String, String> labels, String pulse) {}

  String name();

  /** Returns the ID. Fails with an {@link EngineException} while the lock exists. */
  String create(Map<String, String> labels);

  Optional<Seen> look();

  boolean exists(String id);

  /** Fails once the lock is gone. */
  void beat(String id, long count);

  /** By ID, so that it is never a later holder's. One that is gone already is no failure. */
  void remove(String id);

  /** Removes what the lock itself needed, if anything. */
  default void tidy() {}
}
