package dev.driftline.actual.transport;

import dev.driftline.base.Computer;
import dev.driftline.base.process.Temporary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * The control socket through which one connection to an engine shares its login. That ssh stays in
 * the foreground, so no master is left behind.
 */
record SshMaster(SshTransport ssh, Path socket) implements AutoCloseable {
  /** macOS allows a socket's path 103 bytes, and ssh adds 17 while it makes one. It expands a %. */
  private static final String USABLE_PATH = "[\\w ./+-]{1,86}";

  private static final Map<SshTransport, SshMaster> OPEN = new ConcurrentHashMap<>();
  private static final Set<SshTransport> UNABLE = ConcurrentHashMap.newKeySet();

  /** Empty if the host has a master already, or this computer's ssh cannot be one. */
  static Optional<SshMaster> claim(SshTransport ssh, BooleanSupplier userHasOne) {
    if (Computer.isWindows()
        || UNABLE.contains(ssh)
        || OPEN.containsKey(ssh)
        || userHasOne.getAsBoolean()) {
      return Optional.empty();
    }
    SshMaster master;
    try {
      master = new SshMaster(ssh, Temporary.folder().resolve("s"));
    } catch (IOException e) {
      return Optional.empty(); // sharing only saves time
    }
    if (master.socket.toString().matches(USABLE_PATH) && OPEN.putIfAbsent(ssh, master) == null) {
      return Optional.of(master);
    }
    master.close();
    return Optional.empty();
  }

  static Optional<SshMaster> of(SshTransport ssh) {
    return Optional.ofNullable(OPEN.get(ssh));
  }

  List<String> serverArguments() {
    return List.of("-o", "ControlMaster=yes", "-o", "ControlPersist=no", "-S", socket.toString());
  }

  /** Fails if the master has gone or the server refuses a second session, and makes no login. */
  List<String> clientArguments() {
    return List.of("-S", socket.toString(), "-o", "ProxyCommand=false");
  }

  /**
   * Takes note if these errors of its login are about the socket. An ssh in a sandbox cannot make
   * it, and nor can that of Windows, run from WSL.
   */
  void failed(String errors) {
    if (Stream.of(socket.toString(), "getsockname failed", "muxclient")
        .anyMatch(errors::contains)) {
      UNABLE.add(ssh);
    }
  }

  boolean isUnable() {
    return UNABLE.contains(ssh);
  }

  @Override
  public void close() {
    OPEN.remove(ssh, this);
    Optional.ofNullable(socket.getParent()).ifPresent(Temporary::remove);
  }
}
