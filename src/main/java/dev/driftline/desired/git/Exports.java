package dev.driftline.desired.git;

import dev.driftline.base.Computer;
import dev.driftline.base.PrivateFiles;
import dev.driftline.base.process.Temporary;
import dev.driftline.desired.source.WorkFolder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This process's real copies of commits, which only commands and builds need. They are removed when
 * it ends, or after a power cut by the next process that needs one.
 */
final class Exports {
  private static final Map<Path, Exports> BY_PARENT = new ConcurrentHashMap<>();
  private static final Duration UNUSED_FOR = Duration.ofHours(6);
  private static final String LOCK = "lock";

  /** Held until the process ends, which is how a sweep knows that a folder is in use. */
  private static final Queue<FileChannel> LOCKS = new ConcurrentLinkedQueue<>();

  private final Path folder;
  private final Map<String, Instant> lastUse = new HashMap<>();

  private Exports(Path parent) {
    try {
      PrivateFiles.createFolders(parent);
      sweep(parent);
      folder = Files.createTempDirectory(parent, "process");
      Temporary.removeAtExit(folder);
      FileChannel lock =
          FileChannel.open(
              folder.resolve("starting"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      LOCKS.add(lock);
      lock.lock();
      Files.move(folder.resolve("starting"), folder.resolve(LOCK));
    } catch (IOException e) {
      throw Disk.unwritable(parent, e);
    }
  }

  /** Makes a copy under {@code parent}, or among the temporary files if that is unusable. */
  static <T> T in(Path parent, Function<Exports, T> copying) {
    try {
      return copying.apply(BY_PARENT.computeIfAbsent(parent, Exports::new));
    } catch (Disk.Unusable fault) {
      try {
        Exports spare = BY_PARENT.computeIfAbsent(Disk.spare(parent), Exports::new);
        T copy = copying.apply(spare);
        BY_PARENT.put(parent, spare);
        return copy;
      } catch (Disk.Unusable noBetter) {
        throw fault;
      }
    }
  }

  /** With every link, as a build copies links and does not follow them. */
  Path whole(Checkout checkout) {
    return shared(checkout, "build-", _ -> true);
  }

  /**
   * Only the stack's own folder is a copy of its own. No link leads outside, but to the overlay.
   */
  WorkFolder scratch(Checkout checkout, Path stack, @Nullable Path overlay) {
    Path root = checkout.source().root();
    Path top = folder.resolve("run-" + UUID.randomUUID());
    WorkFolder scratch =
        new WorkFolder(top.resolve(root.relativize(stack)), () -> Temporary.remove(top));
    try {
      Files.createDirectories(scratch.path());
      // Under a link, its ".." would not be what the repository means by it.
      boolean plain =
          checkout
              .held(stack)
              .filter(entry -> root.resolve(entry.path()).equals(stack))
              .isPresent();
      if (Computer.isWindows() || !plain || stack.equals(root)) {
        Temporary.remove(top);
        Export.write(checkout, root, top, checkout::holds);
      } else {
        Export.write(checkout, stack, scratch.path(), checkout::holds);
        linkMissing(shared(checkout, "shared-", checkout::holds), top, scratch.path());
      }
      if (overlay != null && Files.isDirectory(overlay)) {
        linkMissing(overlay, scratch.path(), overlay);
      }
      return scratch;
    } catch (IOException e) {
      scratch.close();
      throw Disk.unwritable(folder, e);
    } catch (RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  private synchronized Path shared(Checkout checkout, String kind, Predicate<Path> keepsLink) {
    String name = kind + checkout.commit().id();
    Path copy = folder.resolve(name);
    Instant now = Instant.now();
    if (lastUse.remove(name) == null || !Files.isDirectory(copy)) {
      try {
        Temporary.remove(copy);
        Export.write(checkout, checkout.source().root(), copy, keepsLink);
      } catch (IOException e) {
        throw Disk.unwritable(folder, e);
      }
    }
    lastUse.put(name, now);
    for (String old : List.copyOf(lastUse.keySet())) {
      if (lastUse.getOrDefault(old, now).plus(UNUSED_FOR).isBefore(now)) {
        lastUse.remove(old);
        Temporary.remove(folder.resolve(old));
      }
    }
    return copy;
  }

  /** Links into {@code to} what it lacks of {@code from}, and leaves {@code complete} alone. */
  private static void linkMissing(Path from, Path to, Path complete) throws IOException {
    try (Stream<Path> children = Files.list(from)) {
      for (Path child : children.toList()) {
        Path twin = to.resolve(from.relativize(child));
        if (!Files.exists(twin, LinkOption.NOFOLLOW_LINKS)) {
          link(twin, child, complete);
        } else if (Files.isDirectory(child)
            && Files.isDirectory(twin, LinkOption.NOFOLLOW_LINKS)
            && !twin.equals(complete)) {
          linkMissing(child, twin, complete);
        }
      }
    }
  }

  private static void link(Path link, Path target, Path complete) throws IOException {
    try {
      Files.createSymbolicLink(link, target);
    } catch (FileSystemException refused) { // by Windows, outside its developer mode
      Files.copy(target, link);
      if (Files.isDirectory(target)) {
        linkMissing(target, link, complete);
      }
    }
  }

  private static void sweep(Path parent) throws IOException {
    try (Stream<Path> processes = Files.list(parent)) {
      processes.filter(Exports::isAbandoned).forEach(Temporary::remove);
    }
  }

  private static boolean isAbandoned(Path process) {
    try (FileChannel lock = FileChannel.open(process.resolve(LOCK), StandardOpenOption.WRITE)) {
      return lock.tryLock() != null;
    } catch (IOException | IllegalStateException e) {
      return false; // it is just starting, or is this very process under another name
    }
  }
}
