package dev.driftline.app.demo;

import dev.driftline.actual.files.FileAccess;
import dev.driftline.actual.state.HostFile;
import dev.driftline.desired.source.SourceFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The demo's stacks, as a host would have them under {@code /srv}. */
record DemoHostFiles(SourceFiles bundled) implements FileAccess {
  @Override
  public Map<String, HostFile> read(Set<String> paths, Set<String> content) {
    return Stream.concat(paths.stream(), content.stream())
        .distinct()
        .collect(Collectors.toMap(path -> path, this::read));
  }

  private HostFile read(String path) {
    Path file = BundledFiles.FOLDER.resolve(path.replaceFirst("^/srv/", "stacks/"));
    return path.startsWith("/srv/") && bundled.isFile(file)
        ? new HostFile(
            HostFile.Type.FILE,
            path,
            0644,
            0,
            0,
            Instant.EPOCH,
            Instant.EPOCH,
            Instant.EPOCH,
            new String(bundled.read(file), StandardCharsets.ISO_8859_1))
        : HostFile.ABSENT;
  }
}
