package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.LiveFile;
import dev.driftline.base.Origin;
import java.nio.charset.StandardCharsets;
import java.util.function.Predicate;

/**
 * A file that the source holds and a service mounts.
 *
 * @param mountField the field of the mount that it lies in
 * @param mountSource that mount's path on the host
 * @param path in the container
 * @param bytes its plaintext, one character for each byte, as in a {@link LiveFile}
 * @param removed whether the source has deleted it, so that a copy of what it held is an orphan
 * @param recoverable whether nothing is lost with this content: the source has or once had it, or
 *     an undo can put it back
 */
public record ManagedFile(
    String service,
    String field,
    String mountField,
    String mountSource,
    String hostPath,
    String path,
    String bytes,
    boolean removed,
    boolean executable,
    boolean secret,
    Access access,
    Predicate<byte[]> recoverable,
    Origin origin) {

  /** Who else may write the host's copy. */
  public enum Access {
    READ_ONLY,
    WRITABLE,
    /**
     * It lies in a plain folder that no container writes, and the workspace does not name it. A
     * program on the host may write it.
     */
    UNNAMED,
    /** The workspace says that it may differ. */
    IGNORED,
    /** It lies in the operator's own checkout. */
    CHECKOUT
  }

  @SuppressWarnings("UnnecessaryLambda") // one instance, so that two copies are equal
  private static final Predicate<byte[]> NOT_ASKED = _ -> false;

  ManagedFile comparable() {
    return new ManagedFile(
        service,
        field,
        mountField,
        mountSource,
        hostPath,
        path,
        bytes,
        removed,
        executable,
        secret,
        access,
        NOT_ASKED,
        origin);
  }

  /** Whether the file is itself the mount, and does not lie in a mounted folder. */
  public boolean mountedAlone() {
    return hostPath.equals(mountSource);
  }

  /** Whether this is a copy of what the source has deleted. */
  public boolean isOrphan(LiveFile found) {
    return removed
        && found instanceof LiveFile.Present present
        && recoverable.test(present.bytes().getBytes(StandardCharsets.ISO_8859_1));
  }

  /** Whether a sync may put the file in place of this without losing anything. */
  public boolean mayReplace(LiveFile found) {
    return access != Access.CHECKOUT
        && switch (found) {
          case LiveFile.Absent _ -> true;
          case LiveFile.Unreadable _ -> found.equals(LiveFile.Unreadable.EMPTY_FOLDER);
          case LiveFile.Present present ->
              access == Access.READ_ONLY
                  || (access != Access.IGNORED
                      && recoverable.test(present.bytes().getBytes(StandardCharsets.ISO_8859_1)));
        };
  }

  public boolean matches(LiveFile found) {
    return found instanceof LiveFile.Present present && present.bytes().equals(bytes);
  }

  @Override
  public String toString() {
    return hostPath; // the content may be a secret
  }
}
