package dev.driftline.actual.transport;

import dev.driftline.base.Computer;
import dev.driftline.base.process.Temporary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * The control socket through which one connection to an engine shares its login. That ssh stays in
 * the foreground, so no master is left behind.
 */
record SshMaster(SshTransport ssh, Path socket) implements AutoCloseable {
  /** macOS allows a socket's path 103 bytes, and ssh adds 17 while it makes one. It expands a %. */
  private static final String USABLE_PATH = "[\\w ./+-]{1,86}";

  private static final Map<SshTransport, SshMaster> OPEN = new ConcurrentHashMap<>();

  /** Empty if the host has a master already, or this computer's ssh cannot be one. */
  static Optional<SshMaster> claim(SshTransport ssh, BooleanSupplier userHasOne) {
    if (Computer.isWindows() || OPEN.containsKey(ssh) || userHasOne.getAsBoolean()) {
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

  /** If the master has gone, or the server refuses a second session, ssh logs in by itself. */
  List<String> clientArguments() {
    return List.of("-S", socket.toString());
  }

  @Override
  public void close() {
    OPEN.remove(ssh, this);
    Optional.ofNullable(socket.getParent()).ifPresent(Temporary::remove);
  }
}
