package dev.driftline.base.process;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.UserPrincipal;
import org.jspecify.annotations.Nullable;

/** Private folders that end with this process, however it ends. */
public final class Temporary {
  private static @Nullable Path root;
  private static @Nullable UserPrincipal owner;
  private static int made;

  private Temporary() {}

  /** A new, empty one. Its path is short, as a socket's has to be. */
  public static Path folder() throws IOException {
    return AtExit.unlessExiting(Temporary::next);
  }

  /** For a folder elsewhere that belongs to this process alone. */
  public static void removeAtExit(Path folder) {
    AtExit.add(folder, () -> remove(folder));
    Watchdog.watch(folder);
  }

  /** Removes what it can, and follows no link. */
  public static void remove(Path folder) {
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
      // It is gone already, or the watchdog tries again.
    }
  }

  private static synchronized Path next() throws IOException {
    // Under a window that stays open, the system may clear it away, and anyone may take its name.
    if (root == null || !Files.isDirectory(root) || !Files.getOwner(root).equals(owner)) {
      root = Files.createTempDirectory("driftline-").toAbsolutePath();
      removeAtExit(root);
      owner = Files.getOwner(root);
    }
    return Files.createDirectory(root.resolve(Integer.toString(++made)));
  }
}
