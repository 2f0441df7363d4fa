package dev.driftline.actual.state;

import dev.driftline.base.Worded;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A path on a host's disk, after following links. Times are the host's, and the epoch where
 * unknown.
 *
 * @param detail the path without links; for an unknown one, why it could not be read
 * @param changed when its content, name, owner or mode last changed
 * @param born when it was created
 * @param bytes a file's content, one character for each byte, if that was asked for
 */
public record HostFile(
    Type type,
    String detail,
    int mode,
    long uid,
    long gid,
    Instant modified,
    Instant changed,
    Instant born,
    @Nullable String bytes) {
  /** Larger files are not read. */
  public static final int LARGEST_MIB = 8;

  public static final HostFile ABSENT = without(Type.ABSENT, "");

  /** What is at the path. */
  public enum Type implements Worded {
    FILE,
    FOLDER,
    /** A socket, a device or a pipe. */
    OTHER,
    ABSENT,
    UNKNOWN
  }

  public static HostFile unknown(String why) {
    return without(Type.UNKNOWN, why);
  }

  private static HostFile without(Type type, String detail) {
    return new HostFile(type, detail, 0, 0, 0, Instant.EPOCH, Instant.EPOCH, Instant.EPOCH, null);
  }

  public boolean exists() {
    return type != Type.ABSENT && type != Type.UNKNOWN;
  }

  public HostFile withBytes(@Nullable String content) {
    return new HostFile(type, detail, mode, uid, gid, modified, changed, born, content);
  }

  /**
   * When it last got other content, as far as its times tell. A chmod or a chown does not count,
   * and so neither does a copy in place that keeps an older time: the two leave the same times.
   */
  public Instant written() {
    Instant edited = modified.isAfter(changed) ? changed : modified;
    return edited.isAfter(born) ? edited : born;
  }

  @Override
  public String toString() {
    return type.word(); // the content may be a secret
  }
}
