package dev.driftline.actual.files;

import dev.driftline.actual.state.HostFile;
import dev.driftline.base.DriftlineException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that a stack keeps on its host. Paths are the host's, and absolute. */
public interface FileAccess {
  /** Has an answer for each path of both sets, with the bytes of the files in {@code content}. */
  Map<String, HostFile> read(Set<String> paths, Set<String> content);

  /**
   * The names of all that lies in each folder, relative to it and down to {@code depth}. A folder
   * that cannot be listed, or holds more than {@code most}, is left out.
   */
  default Map<String, List<String>> list(Set<String> folders, int depth, int most) {
    return Map.of();
  }

  /**
   * Replaces a file in one step, through any link, and keeps its owner and mode. Throws a {@link
   * DriftlineException} unless it still holds {@code before}. An absent file counts as empty.
   */
  default void replace(String path, byte[] before, byte[] after) {
    throw new DriftlineException("Cannot write " + path + ": the host is not connected.");
  }

  /** Logs in ahead of the first read, where that takes a login. It never fails. */
  default void connect() {}

  /** For a host whose files cannot be reached. */
  static FileAccess none(String why) {
    return (paths, content) ->
        Stream.concat(paths.stream(), content.stream())
            .distinct()
            .collect(Collectors.toMap(path -> path, _ -> HostFile.unknown(why)));
  }
}
