package dev.driftline.base.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.stream.Stream;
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
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path path : tree.toList().reversed()) {
        Files.delete(path);
      }
    } catch (IOException | UncheckedIOException expected) {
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
