package dev.driftline.desired.source;

import java.nio.file.Path;

/** One kind of source: where its files lie, and what follows from that. */
public interface SourceLocation {
  /** Its files, with no I/O yet. {@code disk} is this computer's, and {@code host} the stack's. */
  SourceTree tree(Path root, SourceFiles disk, HostTree host);

  /** The whole source, as a list of sources names it. */
  String title();

  /** A stack's folder, as a report names it. */
  String describe(Path folder);

  /** Whether the files lie on this computer, where its programs and a local engine find them. */
  default boolean isLocal() {
    return false;
  }

  /**
   * Whether they lie on the stack's host. Nothing of this computer is then read for them, and
   * nothing of them is stored on it.
   */
  default boolean isOnHost() {
    return false;
  }
}
