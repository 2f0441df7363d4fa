package dev.driftline.desired.git;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.process.Temporary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Folders of Driftline's own. */
final class Disk {
  private static final Map<Path, Path> SPARES = new ConcurrentHashMap<>();

  /** A failure that another folder may not have. */
  static final class Unusable extends DriftlineException {
    Unusable(String message, Throwable cause) {
      super(message, cause);
    }
  }

  private Disk() {}

  /** What stands in for an unusable folder until the process ends. */
  static Path spare(Path folder) {
    return SPARES.computeIfAbsent(
        folder,
        _ -> {
          try {
            return Temporary.folder();
          } catch (IOException e) {
            throw unwritable(folder, e);
          }
        });
  }

  static Unusable unwritable(Path folder, IOException cause) {
    return new Unusable(
        "Cannot write to "
            + folder
            + ", as it is full, read-only or not a folder. Put that right, or set DRIFTLINE_HOME to a folder that you can write to.",
        cause);
  }
}
