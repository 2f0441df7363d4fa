package dev.driftline.actual.state;

import java.time.Instant;

/** What a read of a path inside a container found. */
public sealed interface LiveFile {
  /**
   * A regular file.
   *
   * @param bytes ISO-8859-1 text, one character for each byte
   * @param modified by the host's clock; the epoch where a snapshot does not say
   */
  record Present(String bytes, int mode, long uid, long gid, Instant modified) implements LiveFile {
    @Override
    public String toString() {
      return "a file of " + bytes.length() + " bytes"; // it may be a secret
    }
  }

  record Absent() implements LiveFile {}

  /** Too large, not a regular file, refused, or left out of a snapshot. */
  record Unreadable(String reason) implements LiveFile {
    public static final Unreadable FOLDER = new Unreadable("it is a folder");

    /** What the engine makes where a bind names a file that the host lacks. */
    public static final Unreadable EMPTY_FOLDER = new Unreadable("it is an empty folder");

    public boolean isFolder() {
      return equals(FOLDER) || equals(EMPTY_FOLDER);
    }
  }
}
