package dev.driftline.desired.source;

import java.nio.file.Path;

/** The only way in which the loader reaches files. Paths are absolute. */
public interface SourceFiles {
  /** Throws a {@link DriftlineException} that names the file if it is unreadable or too large. */
  byte[] read(Path file);

  boolean isFile(Path path);

  boolean isDirectory(Path path);

  /** Where env files are read, which may be more places than for other files. */
  default SourceFiles envFiles() {
    return this;
  }

  /** Whether the file is kept out of the source, so that its values may be secret. */
  default boolean isInOverlay(Path file) {
    return false;
  }
}
