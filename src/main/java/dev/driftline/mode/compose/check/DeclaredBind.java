package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.HostFile;
import dev.driftline.base.Origin;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/**
 * A path of the host that the files tell a service to mount.
 *
 * @param field the mount's, such as {@code volumes./etc/app.conf}
 * @param written whether any container may write at, above or below it
 * @param inSource whether the source has a file or a folder by that relative path
 * @param watched the files in it that the service is taken to read when it starts
 */
public record DeclaredBind(
    String service,
    String field,
    String source,
    String target,
    boolean readOnly,
    boolean written,
    HostFile.Type inSource,
    List<Watched> watched,
    Origin origin) {
  /**
   * One such file.
   *
   * @param writable whether any container may write it
   * @param evenIfNew whether it also counts when it was made after the container started
   * @param committed when the source last changed it; the epoch if that is not known
   */
  public record Watched(
      String hostPath, boolean writable, boolean evenIfNew, Supplier<Instant> committed) {}

  @SuppressWarnings("UnnecessaryLambda") // one instance, so that two copies are equal
  private static final Supplier<Instant> NOT_ASKED = () -> Instant.EPOCH;

  DeclaredBind comparable() {
    List<Watched> files =
        watched.stream()
            .map(file -> new Watched(file.hostPath, file.writable, file.evenIfNew, NOT_ASKED))
            .toList();
    return new DeclaredBind(
        service, field, source, target, readOnly, written, inSource, files, origin);
  }
}
