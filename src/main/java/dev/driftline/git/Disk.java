package dev.driftline.git;

import dev.driftline.model.DriftlineException;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/** Folders of Driftline's own. */
final class Disk {
  private Disk() {}

  static boolean hasModes(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** Only the user can enter the folders that this makes. */
  static void createPrivate(Path folder) throws IOException {
    if (hasModes(folder)) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(folder);
    }
  }

  /** Removes what it can, and follows no link. */
  static void remove(Path folder) {
    try {
      Files.walkFileTree(
          folder,
          new SimpleFileVisitor<Path>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                throws IOException {
              Files.delete(file);
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path emptied, @Nullable IOException fault)
                throws IOException {
              Files.delete(emptied);
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException expected) {
      // It is gone already, or the next sweep tries again.
    }
  }

  static DriftlineException unwritable(Path folder, IOException cause) {
    return new DriftlineException(
        "Cannot write to "
            + folder
            + ". Make room there, or set DRIFTLINE_HOME to a folder that you can write to.",
        cause);
  }
}
