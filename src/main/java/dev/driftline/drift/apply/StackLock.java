package dev.driftline.drift.apply;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Computer;
import java.util.UUID;

/**
 * Keeps two operators from changing one stack at once. The holder keeps changing the lock's pulse.
 * Whoever finds the pulse unchanged for the holder's lease, on their own clock, removes the lock.
 */
public final class StackLock {
  private static final int PAUSES_PER_LOOK = 5;
  private static final int ATTEMPTS = 3;

  private final LockStore store;
  private final String stack;
  private final SyncListener listener;
  private boolean waited;

  public StackLock(LockStore store, String stack, SyncListener listener) {
    this.store = store;
    this.stack = stack;
    this.listener = listener;
  }

  /** Waits out a dead holder. Throws a {@link SyncFailure} that names a live one. */
  public HeldLock take(Computer computer) {
    String token = UUID.randomUUID().toString();
    int failures = 0;
    while (true) {
      LockHolder own = LockHolder.at(computer, token);
      LockStore.Seen found = store.look().orElse(null);
      if (found == null) {
        try {
          return new HeldLock(store, store.create(own.labels()), own.lease());
        } catch (EngineException e) {
          // Another computer was quicker, or the request or its answer was lost.
          if (++failures == ATTEMPTS) {
            throw new SyncFailure(
                "The lock on " + stack + " could not be taken. " + e.getMessage());
          }
          pause();
        }
      } else if (holderOf(found).token().equals(token)) {
        return new HeldLock(store, found.id(), own.lease());
      } else {
        outwait(found);
      }
    }
  }

  /** Removes a dead holder's lock without taking it. Throws as {@link #take} does. */
  public void clear() {
    store.look().ifPresent(this::outwait);
    store.tidy();
  }

  /** Whether another sync had the lock first, and so may have changed the stack meanwhile. */
  public boolean waited() {
    return waited;
  }

  /** Returns once that lock is gone. */
  private void outwait(LockStore.Seen first) {
    LockHolder holder = holderOf(first);
    long start = System.nanoTime();
    waited = true;
    listener.waiting(
        "%s is locked by %s. If that sync shows no sign of life for %d s, this one takes over."
            .formatted(stack, holder.describe(), holder.lease().toSeconds()));
    try {
      while (true) {
        for (int i = 0; i < PAUSES_PER_LOOK; i++) {
          pause();
        }
        // Taken before the look, so that a slow answer does not count as silence.
        boolean expired = System.nanoTime() - start >= holder.lease().toNanos();
        LockStore.Seen now = store.look().filter(seen -> seen.id().equals(first.id())).orElse(null);
        if (now == null) {
          return;
        }
        if (!now.pulse().isEmpty() && !now.pulse().equals(first.pulse())) {
          throw new SyncFailure(
              "%s is being synced by %s. Plan again when that has ended."
                  .formatted(stack, holder.describe()));
        }
        if (expired) {
          store.remove(first.id());
          return;
        }
      }
    } finally {
      listener.waiting("");
    }
  }

  private LockHolder holderOf(LockStore.Seen lock) {
    return LockHolder.of(lock.labels())
        .orElseThrow(() ->
            new SyncFailure(
                "Driftline needs the name %s for its lock, and something else has it. Rename or remove that."
                    .formatted(store.name())));
  }

  private void pause() {
    new Step(0, listener).pause();
  }
}
