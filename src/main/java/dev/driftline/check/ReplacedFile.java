package dev.driftline.check;

import dev.driftline.live.Container;
import dev.driftline.report.Finding;
import dev.driftline.report.Kind;
import java.time.Instant;
import java.util.Optional;

/**
 * A container keeps the very file that was mounted at its start, even once another has taken its
 * place. The engine shows only the host's, whose time cannot tell that from an edit in place.
 */
public final class ReplacedFile {
  private ReplacedFile() {}

  /** For a file that is itself a mount. */
  public static Optional<Finding> note(Container container, String hostPath, Instant modified) {
    if (!container.running() || !modified.isAfter(container.started())) {
      return Optional.empty();
    }
    return Optional.of(
        Finding.note(
            Kind.CHANGED,
            "%s was written after %s started. If git or an editor replaced it, the container has the old file until you redeploy the service. If the service writes it, all is well."
                .formatted(hostPath, container.name())));
  }
}
