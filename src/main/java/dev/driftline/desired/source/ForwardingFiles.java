package dev.driftline.desired.source;

import java.nio.file.Path;
import java.util.Map;

/** Files that differ from {@link #source} only in what they override. */
public interface ForwardingFiles extends SourceFiles {
  SourceFiles source();

  @Override
  default byte[] read(Path file) {
    return source().read(file);
  }

  @Override
  default boolean isFile(Path path) {
    return source().isFile(path);
  }

  @Override
  default boolean isDirectory(Path path) {
    return source().isDirectory(path);
  }

  @Override
  default boolean isInOverlay(Path file) {
    return source().isInOverlay(file);
  }

  @Override
  default boolean isOnHost() {
    return source().isOnHost();
  }

  @Override
  default Path include(GitInclude repository) {
    return source().include(repository);
  }

  @Override
  default Map<Path, SourceTree> included() {
    return source().included();
  }
}
