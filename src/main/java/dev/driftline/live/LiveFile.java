package dev.driftline.live;

/** What a read of a path inside a container found. */
public sealed interface LiveFile {
  /** A regular file. The content is ISO-8859-1 text, one character for each byte. */
  record Present(String bytes, int mode, long uid, long gid) implements LiveFile {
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
