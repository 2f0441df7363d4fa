package dev.driftline.desired.source;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** All the files that one stack may read, and what its source knows about them. */
public interface SourceTree extends SourceFiles {
  /** Whether this is a commit, in which every file was put on purpose, and not a plain folder. */
  boolean versioned();

  /** Whether the source itself has this file or folder. An overlay's files are not its own. */
  boolean holds(Path path);

  /** What a folder of the source holds directly, sorted. Empty for anything else. */
  List<Path> children(Path folder);

  /** The files that the source holds at or under a path. Links inside a folder are left out. */
  List<Path> filesUnder(Path path);

  /** Whether the file had this content in the current commit or one of its ancestors. */
  boolean everHeld(Path file, byte[] content);

  boolean isExecutable(Path file);

  /** The files that earlier commits held at or under a path, and this one does not. */
  default List<Path> removedUnder(Path path) {
    return List.of();
  }

  /** When the source last changed a file; the epoch if it keeps no history. */
  default Instant changedAt(Path file) {
    return Instant.EPOCH;
  }

  /** Empty where an edit can only be offered as a patch. */
  default Optional<FileReplacer> writer() {
    return Optional.empty();
  }
}
