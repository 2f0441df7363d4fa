package dev.driftline.desired.source;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A source, completed by files on this computer and by the repositories that it includes.
 *
 * @param overlay stands in for what the source lacks under {@code folder}
 * @param named files outside the source that the workspace itself names
 */
public record OverlaidTree(
    SourceTree source, Path folder, @Nullable Path overlay, Set<Path> named, SourceFiles disk)
    implements SourceTree {

  /** Where a path lies on this computer, if the overlay or the workspace supplies it. */
  public Optional<Path> localPath(Path path) {
    Path plain = path.normalize();
    if (named.contains(plain) || (overlay != null && plain.startsWith(overlay))) {
      return Optional.of(plain);
    }
    return inOverlay(plain).filter(_ -> !source.holds(plain));
  }

  /** The overlay's file or folder for a path, even where the source has its own. */
  public Optional<Path> inOverlay(Path path) {
    return overlay == null || !path.startsWith(folder)
        ? Optional.empty()
        : Optional.of(overlay.resolve(folder.relativize(path)))
            .filter(file -> disk.isFile(file) || disk.isDirectory(file));
  }

  @Override
  public byte[] read(Path file) {
    return localPath(file).map(disk::read).orElseGet(() -> treeOf(file).read(file));
  }

  @Override
  public boolean isFile(Path path) {
    return localPath(path).map(disk::isFile).orElseGet(() -> treeOf(path).isFile(path));
  }

  @Override
  public boolean isDirectory(Path path) {
    return localPath(path).map(disk::isDirectory).orElseGet(() -> treeOf(path).isDirectory(path));
  }

  @Override
  public boolean isInOverlay(Path file) {
    return overlay != null
        && localPath(file).filter(found -> found.startsWith(overlay)).isPresent();
  }

  @Override
  public boolean versioned() {
    return source.versioned();
  }

  @Override
  public boolean holds(Path path) {
    return treeOf(path).holds(path);
  }

  @Override
  public List<Path> children(Path parent) {
    return treeOf(parent).children(parent);
  }

  @Override
  public List<Path> filesUnder(Path path) {
    return treeOf(path).filesUnder(path);
  }

  @Override
  public boolean everHeld(Path file, byte[] content) {
    return treeOf(file).everHeld(file, content);
  }

  @Override
  public boolean isExecutable(Path file) {
    return localPath(file)
        .map(new FolderTree(folder, disk)::isExecutable)
        .orElseGet(() -> treeOf(file).isExecutable(file));
  }

  /** The files at or under a path that only the overlay has. */
  public List<Path> overlaidUnder(Path path) {
    // A mount of a folder above the stack's holds all of the overlay.
    Path top = folder.startsWith(path) ? folder : path;
    return inOverlay(top).stream()
        .flatMap(found ->
            new FolderTree(found, disk)
                .filesUnder(found).stream().map(file -> top.resolve(found.relativize(file))))
        .filter(file -> !source.holds(file))
        .toList();
  }

  @Override
  public List<Path> removedUnder(Path path) {
    return treeOf(path).removedUnder(path).stream()
        .filter(file -> inOverlay(file).isEmpty())
        .toList();
  }

  @Override
  public Instant changedAt(Path file) {
    return treeOf(file).changedAt(file);
  }

  @Override
  public boolean isOnHost() {
    return source.isOnHost();
  }

  @Override
  public Optional<FileReplacer> writer() {
    return source.writer();
  }

  @Override
  public Path include(GitInclude repository) {
    return disk.include(repository);
  }

  @Override
  public Map<Path, SourceTree> included() {
    return disk.included();
  }

  /** The included repository in which a path lies, or else the source. */
  public SourceTree treeOf(Path path) {
    return GitInclude.rootOf(path).map(included()::get).orElse(source);
  }
}
