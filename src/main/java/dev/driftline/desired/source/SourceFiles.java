package dev.driftline.desired.source;

import dev.driftline.base.DriftlineException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The only way in which the loader reaches files. Paths are absolute. */
public interface SourceFiles {
  /** Throws a {@link DriftlineException} that names the file if it is unreadable or too large. */
  byte[] read(Path file);

  boolean isFile(Path path);

  boolean isDirectory(Path path);

  /** An env file that these files lack, and that another place supplies. */
  default Optional<byte[]> envFileElsewhere(Path file) {
    return Optional.empty();
  }

  /** Whether the file is kept out of the source, so that its values may be secret. */
  default boolean isInOverlay(Path file) {
    return false;
  }

  /** Whether its paths are a host's, and say nothing about this computer's disk. */
  default boolean isOnHost() {
    return false;
  }

  /** Fetches a repository, and returns the root under which its files can be read from now on. */
  default Path include(GitInclude repository) {
    throw new DriftlineException(
        "Files that lie on a host cannot make this computer fetch from git.");
  }

  /** The repositories that were included so far, by root. */
  default Map<Path, SourceTree> included() {
    return Map.of();
  }
}
