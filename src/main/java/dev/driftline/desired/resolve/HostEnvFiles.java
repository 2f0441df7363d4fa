package dev.driftline.desired.resolve;

import dev.driftline.actual.state.HostFile;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Slashes;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.desired.source.ForwardingFiles;
import dev.driftline.desired.source.OutsideSource;
import dev.driftline.desired.source.SourceFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/**
 * A stack's files, in which an env file that they lack comes from the stack's folder on the host,
 * as it would for Compose there.
 *
 * @param root no path outside it is asked for, unless it lies in {@code hostFolder}
 * @param folder stands for {@code hostFolder}
 */
public record HostEnvFiles(
    SourceFiles source, Path root, Path folder, String hostFolder, Function<String, HostFile> host)
    implements ForwardingFiles {
  @Override
  public boolean isFile(Path path) {
    return !isOnHost(path) && source.isFile(path);
  }

  @Override
  public boolean isDirectory(Path path) {
    return !isOnHost(path) && source.isDirectory(path);
  }

  @Override
  public Optional<byte[]> envFileElsewhere(Path file) {
    try {
      if (!isOnHost(file) && (!file.startsWith(root) || source.isFile(file))) {
        return Optional.empty();
      }
    } catch (OutsideSource e) {
      return Optional.empty(); // the loader says so, with the line that names it
    }
    String path =
        isOnHost(file)
            ? spelledForHost(file)
            : PosixPaths.clean(hostFolder + "/" + Slashes.relative(folder, file));
    HostFile found = host.apply(path);
    if (found.type() == HostFile.Type.FILE && found.bytes() == null) {
      throw new DriftlineException(
          path + " on the host is larger than the limit of " + HostFile.LARGEST_MIB + " MiB.");
    }
    return Optional.ofNullable(found.bytes())
        .map(bytes -> bytes.getBytes(StandardCharsets.ISO_8859_1));
  }

  /**
   * Whether it is an absolute path into the stack's folder on the host, and nothing that the source
   * has.
   */
  private boolean isOnHost(Path file) {
    boolean there = !file.startsWith(root) && Slashes.within(spelledForHost(file), hostFolder);
    try {
      return there && !source.isFile(file) && !source.isDirectory(file);
    } catch (OutsideSource e) {
      return true;
    }
  }

  private static String spelledForHost(Path file) {
    return file.getRoot() == null
        ? ""
        : PosixPaths.clean("/" + Slashes.relative(file.getRoot(), file));
  }
}
