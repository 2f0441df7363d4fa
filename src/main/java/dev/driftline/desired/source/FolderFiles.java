package dev.driftline.desired.source;

import dev.driftline.base.DriftlineException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The files of the local disk. */
public final class FolderFiles implements SourceFiles {
  private static final int MAX_MEBIBYTES = 16;
  private static final int MAX_BYTES = MAX_MEBIBYTES << 20;

  @Override
  public byte[] read(Path file) {
    if (Files.isDirectory(file)) {
      throw new DriftlineException(file + " is a folder, not a file.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString());
    } catch (NoSuchFileException e) {
      throw new DriftlineException(file + " does not exist.", e);
    } catch (AccessDeniedException e) {
      throw new DriftlineException("Cannot read " + file + ": permission denied.", e);
    } catch (IOException e) {
      throw new DriftlineException("Cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  /** Counts as it reads: the size on disk says nothing about a pipe or a file that still grows. */
  public static byte[] read(InputStream in, String name) {
    try {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new DriftlineException(
            name + " is larger than the limit of " + MAX_MEBIBYTES + " MiB.");
      }
      return bytes;
    } catch (IOException e) {
      throw new DriftlineException("Cannot read " + name + ": " + e.getMessage(), e);
    }
  }

  /** Anything that can be read, so {@code /dev/null} and pipes count. */
  @Override
  public boolean isFile(Path path) {
    return Files.exists(path) && !Files.isDirectory(path);
  }

  @Override
  public boolean isDirectory(Path path) {
    return Files.isDirectory(path);
  }
}
