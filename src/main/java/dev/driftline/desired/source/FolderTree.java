package dev.driftline.desired.source;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A folder on this computer as a source. It is the operator's own, so its files may point anywhere.
 */
public record FolderTree(Path root, SourceFiles source) implements SourceTree, ForwardingFiles {

  @Override
  public boolean versioned() {
    return false;
  }

  @Override
  public boolean holds(Path path) {
    return path.startsWith(root) && (isFile(path) || isDirectory(path));
  }

  @Override
  public List<Path> children(Path folder) {
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    } catch (NotDirectoryException e) {
      return List.of();
    } catch (IOException e) {
      String reason =
          e instanceof NoSuchFileException ? "no such file or folder" : "permission denied";
      throw new DriftlineException("cannot list " + folder + ": " + reason + ".", e);
    }
  }

  @Override
  public List<Path> filesUnder(Path path) {
    if (!holds(path)) {
      return List.of();
    }
    return isDirectory(path)
        ? children(path).stream()
            .filter(child -> !Files.isSymbolicLink(child))
            .flatMap(child -> filesUnder(child).stream())
            .toList()
        : List.of(path);
  }

  @Override
  public boolean everHeld(Path file, byte[] content) {
    return holds(file) && isFile(file) && Arrays.equals(read(file), content);
  }

  @Override
  public boolean isExecutable(Path file) {
    return !Computer.isWindows() && Files.isExecutable(file);
  }

  @Override
  public Optional<FileReplacer> writer() {
    return Optional.of(FileReplacer.LOCAL);
  }
}
