package dev.driftline.source;

import java.nio.file.Path;
import java.util.List;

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
}
