package dev.driftline.mode.compose.mounts;

import dev.driftline.base.Slashes;
import dev.driftline.desired.workspace.StackSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells where a path of the host is one of the operator's own files, which a sync never writes.
 *
 * @param local whether the host is this computer
 * @param folders the checkout that a git source is fetched from, and the overlay
 */
public record OwnFolders(boolean local, List<Path> folders) {

  public static OwnFolders of(StackSource source, boolean local) {
    Optional<Path> repository =
        Optional.ofNullable(source.git()).flatMap(git -> git.remote().folder());
    return new OwnFolders(
        local, Stream.concat(repository.stream(), Stream.ofNullable(source.overlay())).toList());
  }

  /** Asked of any host, since one that is reached over ssh may still be this computer. */
  boolean mayHold(Bind bind) {
    return isSourceItself(bind)
        || folders.stream().anyMatch(folder -> Slashes.within(bind.source(), folder.toString()));
  }

  boolean isSourceItself(Bind bind) {
    return bind.local() != null && bind.source().equals(bind.local().toString());
  }
}
