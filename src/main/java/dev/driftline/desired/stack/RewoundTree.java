package dev.driftline.desired.stack;

import dev.driftline.desired.git.Checkout;
import dev.driftline.desired.source.SourceTree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A repository at an earlier commit, but for the {@code exceptions}, each of which is as in another
 * commit.
 */
public record RewoundTree(Checkout earlier, Checkout latest, Map<Path, Checkout> exceptions)
    implements SourceTree {
  @Override
  public byte[] read(Path path) {
    return of(path).read(path);
  }

  @Override
  public boolean isFile(Path path) {
    return of(path).isFile(path);
  }

  @Override
  public boolean isDirectory(Path path) {
    return of(path).isDirectory(path);
  }

  @Override
  public boolean holds(Path path) {
    return of(path).holds(path);
  }

  @Override
  public List<Path> children(Path path) {
    return of(path).children(path);
  }

  @Override
  public List<Path> filesUnder(Path path) {
    return Stream.concat(
            of(path).filesUnder(path).stream(),
            exceptions.keySet().stream().filter(file -> file.startsWith(path)))
        .filter(this::holds)
        .distinct()
        .toList();
  }

  @Override
  public boolean isExecutable(Path path) {
    return of(path).isExecutable(path);
  }

  @Override
  public boolean versioned() {
    return true;
  }

  /** What a later commit delivered may be replaced too. */
  @Override
  public boolean everHeld(Path file, byte[] content) {
    return latest.everHeld(file, content) || earlier.everHeld(file, content);
  }

  @Override
  public List<Path> removedUnder(Path path) {
    return Stream.concat(latest.removedUnder(path).stream(), latest.filesUnder(path).stream())
        .filter(file -> !holds(file))
        .toList();
  }

  private Checkout of(Path path) {
    return exceptions.getOrDefault(path, earlier);
  }
}
