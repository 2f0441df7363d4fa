package dev.driftline.resolve;

import dev.driftline.model.Slashes;
import java.nio.file.Path;
import java.util.List;

/**
 * Tells where a path of the host is one of the operator's own files, which a sync never writes.
 *
 * @param local whether the host is this desk
 * @param folders the checkout that a git source is fetched from, and the overlay
 */
public record OwnFolders(boolean local, List<Path> folders) {

  /** Asked of any host, since one that is reached over ssh may still be this desk. */
  boolean mayHold(Bind bind) {
    return isSourceItself(bind)
        || folders.stream().anyMatch(folder -> Slashes.within(bind.source(), folder.toString()));
  }

  boolean isSourceItself(Bind bind) {
    return bind.desk() != null && bind.source().equals(bind.desk().toString());
  }
}
