package dev.driftline.desired.git;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.PrivateFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectLoader;

/** Writes a folder of a commit to disk. */
final class Export {
  private static final int MAX_GIBIBYTES = 2;

  private Export() {}

  /** {@code keepsLink} is asked about each link, by its path in the source. */
  static void write(Checkout checkout, Path folder, Path to, Predicate<Path> keepsLink)
      throws IOException {
    Map<Path, Entry> entries = new LinkedHashMap<>();
    Walk.over(
        checkout
            .find(folder)
            .orElseThrow(() -> new DriftlineException(folder + " does not exist.")),
        folder,
        entries::put);
    Map<Path, String> links = new LinkedHashMap<>();
    long bytes = 0;
    for (Map.Entry<Path, Entry> each : entries.entrySet()) {
      Path path = to.resolve(folder.relativize(each.getKey()));
      Entry entry = each.getValue();
      if (entry.isFolder()) {
        setMode(Files.createDirectories(path), true);
      } else if (entry.isFile()) {
        ObjectLoader content = entry.tree().open(entry);
        bytes += content.getSize();
        if (bytes > (long) MAX_GIBIBYTES << 30) {
          throw new DriftlineException(
              "The commit holds more than the limit of " + MAX_GIBIBYTES + " GiB.");
        }
        try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.CREATE_NEW)) {
          content.copyTo(out);
        }
        setMode(path, FileMode.EXECUTABLE_FILE.equals(entry.mode().getBits()));
      } else if (keepsLink.test(each.getKey())) {
        links.put(path, entry.target());
      }
    }
    // Last, so that nothing is written through one.
    for (Map.Entry<Path, String> link : links.entrySet()) {
      try {
        Files.createSymbolicLink(link.getKey(), Path.of(link.getValue()));
      } catch (FileSystemException | InvalidPathException e) {
        Files.writeString(
            link.getKey(),
            link.getValue(),
            StandardOpenOption.CREATE_NEW); // as git does on Windows
      }
    }
  }

  /** Modes reach a built image, so this computer's umask must not decide them. */
  private static void setMode(Path path, boolean executable) throws IOException {
    if (PrivateFiles.hasModes(path)) {
      Files.setPosixFilePermissions(
          path, PosixFilePermissions.fromString(executable ? "rwxr-xr-x" : "rw-r--r--"));
    }
  }
}
