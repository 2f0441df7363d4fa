package dev.driftline.actual.watch;

import dev.driftline.actual.files.FileAccess;
import dev.driftline.actual.state.HostFile;
import dev.driftline.base.DriftlineException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Says when a file that was read from a host has changed. No event tells that, so it asks. */
public final class HostFileWatch implements Runnable {
  private static final Duration POLL = Duration.ofSeconds(3);

  private final FileAccess host;
  private final Runnable changed;
  private final Map<String, List<Object>> stamps = new ConcurrentHashMap<>();

  public HostFileWatch(FileAccess host, Runnable changed) {
    this.host = host;
    this.changed = changed;
  }

  /** The first sighting counts, as a later read may have been of one stack alone. */
  public void add(String path, HostFile asRead) {
    stamps.putIfAbsent(path, stamp(asRead));
  }

  /** Until it is interrupted. */
  @Override
  public void run() {
    try {
      while (true) {
        // A server may lock out whoever fails to log in every few seconds.
        boolean lost =
            !stamps.isEmpty()
                && stamps.values().stream().allMatch(List.of(HostFile.Type.UNKNOWN)::equals);
        Thread.sleep(lost ? POLL.multipliedBy(10) : POLL);
        if (poll()) {
          changed.run();
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  boolean poll() {
    try {
      boolean any = false;
      for (Map.Entry<String, HostFile> now :
          host.read(Set.copyOf(stamps.keySet()), Set.of()).entrySet()) {
        List<Object> stamp = stamp(now.getValue());
        any |= !stamp.equals(stamps.put(now.getKey(), stamp));
      }
      return any;
    } catch (DriftlineException e) {
      return false; // the engine's events say that the host is lost
    }
  }

  /** A folder's times follow the data in it. */
  private static List<Object> stamp(HostFile file) {
    return switch (file.type()) {
      case FILE -> List.of(file.detail(), file.modified(), file.changed());
      case FOLDER, OTHER -> List.of(file.detail());
      case ABSENT, UNKNOWN -> List.of(file.type());
    };
  }
}
