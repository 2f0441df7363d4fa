package dev.driftline.actual.watch;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** What a path holds, in short. Saving a file unchanged leaves its stamp as it was. */
final class FileStamp {
  private static final long LARGEST_READ = 16 << 20;

  private FileStamp() {}

  static String of(Path path) {
    try {
      if (Files.isDirectory(path)) {
        return folders(path);
      }
      if (!Files.isRegularFile(path) || Files.size(path) > LARGEST_READ) {
        return Files.exists(path) ? "other" : "absent";
      }
      try (CheckedInputStream in =
          new CheckedInputStream(Files.newInputStream(path), new CRC32C())) {
        return in.transferTo(OutputStream.nullOutputStream()) + " " + in.getChecksum().getValue();
      }
    } catch (IOException | UncheckedIOException e) {
      return "unreadable";
    }
  }

  /** A new folder may be a new stack. */
  private static String folders(Path parent) throws IOException {
    try (Stream<Path> children = Files.list(parent)) {
      return children
          .filter(Files::isDirectory)
          .map(child -> String.valueOf(child.getFileName()))
          .filter(name -> !name.startsWith("."))
          .sorted()
          .toList()
          .toString();
    }
  }
}
