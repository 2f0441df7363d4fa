package dev.driftline.desired.resolve;

import dev.driftline.actual.state.HostFile;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Slashes;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.desired.source.SourceFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A stack's files, in which an env file that they lack comes from the stack's folder on the host,
 * as it would for Compose there.
 */
public final class HostEnvFiles implements SourceFiles {
  private final SourceFiles own;
  private final Path root;
  private final Path folder;
  private final String hostFolder;
  private final Function<String, HostFile> host;
  private final Map<String, HostFile> asked = new TreeMap<>();

  /**
   * {@code folder} stands for {@code hostFolder}, and no path outside {@code root} is asked for.
   */
  public HostEnvFiles(
      SourceFiles own, Path root, Path folder, String hostFolder, Function<String, HostFile> host) {
    this.own = own;
    this.root = root;
    this.folder = folder;
    this.hostFolder = hostFolder;
    this.host = host;
  }

  /** By path on the host, each file that was looked for there. */
  public Map<String, HostFile> asked() {
    return Collections.unmodifiableMap(asked);
  }

  @Override
  public byte[] read(Path file) {
    return own.read(file);
  }

  @Override
  public boolean isFile(Path path) {
    return own.isFile(path);
  }

  @Override
  public boolean isDirectory(Path path) {
    return own.isDirectory(path);
  }

  @Override
  public boolean isInOverlay(Path file) {
    return own.isInOverlay(file);
  }

  @Override
  public SourceFiles envFiles() {
    return new SourceFiles() {
      @Override
      public byte[] read(Path file) {
        return onHost(file)
            .map(bytes -> bytes.getBytes(StandardCharsets.ISO_8859_1))
            .orElseGet(() -> own.read(file));
      }

      @Override
      public boolean isFile(Path path) {
        return own.isFile(path) || onHost(path).isPresent();
      }

      @Override
      public boolean isDirectory(Path path) {
        return own.isDirectory(path);
      }
    };
  }

  private Optional<String> onHost(Path file) {
    if (!file.startsWith(root) || own.isFile(file)) {
      return Optional.empty();
    }
    String path = PosixPaths.clean(hostFolder + "/" + Slashes.relative(folder, file));
    HostFile found = asked.computeIfAbsent(path, host);
    if (found.type() == HostFile.Type.FILE && found.bytes() == null) {
      throw new DriftlineException(
          path + " on the host is larger than the limit of " + HostFile.LARGEST_MIB + " MiB.");
    }
    return Optional.ofNullable(found.bytes());
  }
}
