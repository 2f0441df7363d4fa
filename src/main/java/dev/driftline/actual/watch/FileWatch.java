package dev.driftline.actual.watch;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says who cares about a file whose content has changed, or that has come or gone. Folders are
 * watched rather than files, as editors save by replacing. What the system will not watch is
 * polled.
 */
public final class FileWatch implements AutoCloseable {
  private static final Duration SETTLE = Duration.ofMillis(60);
  private static final Duration POLL = Duration.ofSeconds(1);

  private final Consumer<String> changed;
  private final @Nullable WatchService service = open();
  private final Map<Path, Set<String>> readers = new HashMap<>();
  private final Map<Path, String> stamps = new HashMap<>();
  private final Map<WatchKey, Set<Path>> watched = new HashMap<>();
  private final Set<Path> polled = new HashSet<>();
  private final Thread thread = Thread.ofVirtual().name("file watch").unstarted(this::run);

  private FileWatch(Consumer<String> changed) {
    this.changed = changed;
  }

  public static FileWatch start(Consumer<String> changed) {
    FileWatch watch = new FileWatch(changed);
    watch.thread.start();
    return watch;
  }

  /** Call it before reading the path, which need not exist. */
  public synchronized void add(Path path, String reader) {
    readers.computeIfAbsent(path, _ -> new HashSet<>()).add(reader);
    if (!stamps.containsKey(path)) {
      register(path);
      stamps.put(path, FileStamp.of(path));
    }
  }

  @Override
  public void close() {
    thread.interrupt();
  }

  private void run() {
    try (WatchService events = service) {
      while (true) {
        List<WatchKey> signalled = new ArrayList<>();
        WatchKey key = events == null ? null : events.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
        if (events == null || key != null) {
          Thread.sleep(events == null ? POLL : SETTLE); // lets a save finish
        }
        for (; events != null && key != null; key = events.poll()) {
          signalled.add(key);
        }
        compare(signalled).forEach(changed);
      }
    } catch (InterruptedException | IOException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized Set<String> compare(List<WatchKey> signalled) {
    Set<Path> suspects = new HashSet<>(polled);
    polled.clear();
    for (WatchKey key : signalled) {
      key.pollEvents();
      suspects.addAll(watched.getOrDefault(key, Set.of()));
      if (!key.reset()) {
        watched.remove(key);
      }
    }
    Set<String> concerned = new HashSet<>();
    for (Path path : suspects) {
      register(path); // its folder may be a new one
      String stamp = FileStamp.of(path);
      if (!stamp.equals(stamps.put(path, stamp))) {
        concerned.addAll(readers.getOrDefault(path, Set.of()));
      }
    }
    return concerned;
  }

  private void register(Path path) {
    if (service == null) {
      polled.add(path);
      return;
    }
    try {
      for (Path folder : foldersOf(path)) {
        watched
            .computeIfAbsent(
                folder.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY),
                _ -> new HashSet<>())
            .add(path);
      }
    } catch (IOException | ClosedWatchServiceException e) {
      polled.add(path);
    }
  }

  /** Its own folder or the nearest that exists, the one above, and where a link leads. */
  private static List<Path> foldersOf(Path path) throws IOException {
    Stream<Path> above =
        Stream.iterate(path, Objects::nonNull, Path::getParent).filter(Files::isDirectory).limit(2);
    Path target = Files.isSymbolicLink(path) ? path.toRealPath().getParent() : null;
    return Stream.concat(above, Stream.ofNullable(target)).toList();
  }

  private static @Nullable WatchService open() {
    try {
      return FileSystems.getDefault().newWatchService();
    } catch (IOException e) {
      return null; // the system's limit on watches is reached
    }
  }
}
