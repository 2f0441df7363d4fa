package dev.driftline.actual.files;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.transport.Endpoint;
import dev.driftline.actual.transport.SshTransport;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Log;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one way to a host's own files. It tries this computer's disk for a local engine, then the
 * user's ssh login, then a helper container, each for what the last could not do.
 */
public final class HostFiles implements AutoCloseable {
  /** One way to a host's files. */
  interface Route extends AutoCloseable {
    /** Has an answer for each path, with the bytes of those in {@code content}. */
    Map<String, HostFile> read(Set<String> paths, Set<String> content);

    /** Up to {@code most} names for each folder that it could list. */
    Map<String, List<String>> list(Set<String> folders, int depth, int most);

    /** As {@link HostFiles#sizes}. */
    Map<String, Long> sizes(Set<String> prefixes);

    /** Returns why this route could not write it, if it could not. */
    Optional<String> replace(String path, byte[] before, byte[] after);

    default void connect() {}

    /** False where it may show this computer's files in place of the host's. */
    default boolean isTheHostsOwn() {
      return true;
    }

    @Override
    default void close() {}
  }

  private final Supplier<List<Route>> opener;
  private final boolean readOnly;
  private @Nullable List<Route> routes;

  /**
   * Does no I/O. On a {@code readOnly} host, no helper container is used and nothing is written.
   */
  public HostFiles(HostAddress address, Engine engine, boolean readOnly, Computer computer) {
    this.readOnly = readOnly;
    opener =
        () -> {
          List<Route> found = new ArrayList<>();
          if (engine.handshake().local()) {
            found.add(new LocalFiles(engine.get(ApiPath.of("/info")), readOnly));
          } else if (Endpoint.of(address, computer).transport(computer)
              instanceof SshTransport ssh) {
            found.add(new ShellFiles(new SshShell(ssh)));
          }
          if (!readOnly) {
            found.add(new ShellFiles(HelperShell.forFiles(engine)));
          }
          return found;
        };
  }

  public HostFile stat(String path) {
    return Objects.requireNonNull(read(Set.of(path), Set.of()).get(path));
  }

  /** Has an answer for each path of both sets, with the bytes of the files in {@code content}. */
  public Map<String, HostFile> read(Set<String> paths, Set<String> content) {
    return read(paths, content, this::routes);
  }

  /**
   * For each prefix whose folder can be listed, the bytes of the files whose paths begin with it.
   */
  public Map<String, Long> sizes(Set<String> prefixes) {
    Map<String, Long> found = new HashMap<>();
    Set<String> open = new TreeSet<>(prefixes);
    open.removeIf(prefix -> !prefix.matches("/\\P{Cntrl}*"));
    for (Route route : open.isEmpty() ? List.<Route>of() : routes()) {
      found.putAll(route.sizes(open));
      open.removeAll(found.keySet());
    }
    return found;
  }

  /**
   * For the files of stacks, which name other files and end up in containers. A local socket may be
   * forwarded from another machine, so this computer's disk counts only if the engine runs on it.
   */
  public FileAccess ofStacks() {
    Supplier<List<Route>> own = () -> routes().stream().filter(Route::isTheHostsOwn).toList();
    return new FileAccess() {
      @Override
      public void connect() {
        try {
          own.get().forEach(Route::connect);
        } catch (DriftlineException e) {
          Log.debug("no early login for the host's files: {}", e); // the read will say why
        }
      }

      @Override
      public Map<String, HostFile> read(Set<String> paths, Set<String> content) {
        return HostFiles.read(paths, content, own);
      }

      @Override
      public Map<String, List<String>> list(Set<String> folders, int depth, int most) {
        Map<String, List<String>> found = new HashMap<>();
        Set<String> open = new TreeSet<>(folders);
        for (Route route : open.isEmpty() ? List.<Route>of() : own.get()) {
          found.putAll(open.isEmpty() ? Map.of() : route.list(open, depth, most + 1));
          open.removeAll(found.keySet());
        }
        found.values().removeIf(names -> names.size() > most);
        return found;
      }

      @Override
      public void replace(String path, byte[] before, byte[] after) {
        String why = "the host is read-only in the workspace";
        for (Route route : readOnly ? List.<Route>of() : own.get()) {
          Optional<String> failure = route.replace(path, before, after);
          if (failure.isEmpty()) {
            return;
          }
          why = failure.get();
        }
        throw new DriftlineException("Cannot write " + path + " on the host: " + why + ".");
      }
    };
  }

  @Override
  public synchronized void close() {
    if (routes != null) {
      routes.forEach(Route::close);
    }
  }

  private static Map<String, HostFile> read(
      Set<String> paths, Set<String> content, Supplier<List<Route>> routes) {
    Map<String, HostFile> found =
        new HashMap<>(
            FileAccess.none("a read-only host's files can be read only over ssh or a local socket")
                .read(paths, content));
    Set<String> open = new TreeSet<>(found.keySet());
    for (Route route : open.isEmpty() ? List.<Route>of() : routes.get()) {
      if (!open.isEmpty()) {
        found.putAll(route.read(open, content));
        open.removeIf(
            path -> Objects.requireNonNull(found.get(path)).type() != HostFile.Type.UNKNOWN);
      }
    }
    return found;
  }

  private synchronized List<Route> routes() {
    if (routes == null) {
      routes = opener.get();
    }
    return routes;
  }
}
