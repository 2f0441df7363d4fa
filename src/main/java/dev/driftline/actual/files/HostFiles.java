package dev.driftline.actual.files;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.transport.Endpoint;
import dev.driftline.actual.transport.SshTransport;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one way to read a host's own files. It changes none. It tries this computer's disk for a
 * local engine, then the user's ssh login, then a helper container, each for what the last could
 * not tell.
 */
public final class HostFiles implements AutoCloseable {
  /** One way to a host's files. */
  interface Route extends AutoCloseable {
    /** Has an answer for each path, with the bytes of those in {@code content}. */
    Map<String, HostFile> read(Set<String> paths, Set<String> content);

    @Override
    default void close() {}
  }

  private final Supplier<List<Route>> opener;
  private @Nullable List<Route> routes;

  /** Does no I/O. On a {@code readOnly} host, no helper container is used. */
  public HostFiles(HostAddress address, Engine engine, boolean readOnly, Computer computer) {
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
    Set<String> open = new TreeSet<>(paths);
    open.addAll(content);
    Map<String, HostFile> found = new HashMap<>();
    open.forEach(path ->
        found.put(
            path,
            HostFile.unknown(
                "a read-only host's files can be read only over ssh or a local socket")));
    for (Route route : open.isEmpty() ? List.<Route>of() : routes()) {
      if (!open.isEmpty()) {
        found.putAll(route.read(open, content));
        open.removeIf(
            path -> Objects.requireNonNull(found.get(path)).type() != HostFile.Type.UNKNOWN);
      }
    }
    return found;
  }

  @Override
  public synchronized void close() {
    if (routes != null) {
      routes.forEach(Route::close);
    }
  }

  private synchronized List<Route> routes() {
    if (routes == null) {
      routes = opener.get();
    }
    return routes;
  }
}
