package dev.driftline.actual.transport;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Computer;
import dev.driftline.base.Log;
import dev.driftline.base.process.ProgramException;
import dev.driftline.base.process.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** The user's own {@code ssh}, run once for each connection, so each has a single session. */
public record SshTransport(SshTarget target, Computer computer) implements Transport {
  // A default sshd starts to drop connections once ten are logging in. The first few need no
  // look at ssh's configuration to learn which server they go to.
  private static final Semaphore LOGINS_ANYWHERE = new Semaphore(3);
  private static final int MORE_LOGINS_PER_SERVER = 5;
  private static final Map<String, Semaphore> LOGINS_BY_SERVER = new ConcurrentHashMap<>();

  @Override
  public int mostConnections() {
    return 8;
  }

  /** A login costs more than dozens of calls to a near host, so only a far one gets many. */
  @Override
  public Duration waitBeforeConnecting() {
    return Duration.ofMillis(150);
  }

  /** Starts ssh, and returns once it has logged in. */
  public interface Login<T> {
    T start(ProcessBuilder ssh) throws InterruptedException;
  }

  @Override
  public Connection connect() throws InterruptedException {
    return logIn(target.remoteCommand(), this::open);
  }

  public <T> T logIn(String remoteCommand, Login<T> login) throws InterruptedException {
    List<String> arguments = new ArrayList<>(SshOptions.arguments(computer));
    arguments.addAll(target.destination());
    arguments.add(remoteCommand);
    try {
      Semaphore logins = LOGINS_ANYWHERE;
      if (!logins.tryAcquire()) {
        logins =
            LOGINS_BY_SERVER.computeIfAbsent(
                server(), _ -> new Semaphore(MORE_LOGINS_PER_SERVER, true));
        logins.acquire();
      }
      Log.debug("ssh: logging in to {}", target.host());
      try {
        return login.start(ssh(arguments));
      } finally {
        logins.release();
      }
    } catch (ProgramException e) {
      throw new EngineException("ssh " + e.reason() + ".", e);
    }
  }

  private Connection open(ProcessBuilder ssh) {
    Tunnel tunnel = Tunnel.open(ssh);
    boolean connected = false;
    try {
      Connection connection = Connection.open(tunnel.wire(), false);
      connected = true;
      return connection;
    } catch (IOException e) {
      throw new EngineException(SshFailures.explain(target, tunnel.errors()), e);
    } finally {
      if (!connected) {
        tunnel.close();
      }
    }
  }

  /** The first sshd on the way, which several aliases may share. */
  private String server() {
    List<String> arguments = Stream.concat(Stream.of("-G"), target.destination().stream()).toList();
    Map<String, String> settings = new HashMap<>();
    Programs.run(ssh(arguments), "", Connection.CONNECT_LIMIT)
        .output()
        .lines()
        .map(line -> line.split(" ", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> settings.put(pair[0], pair[1]));
    return settings.getOrDefault(
        "proxyjump", settings.getOrDefault("hostname", target.host()) + ":" + settings.get("port"));
  }

  private ProcessBuilder ssh(List<String> arguments) {
    Path ssh =
        computer
            .program("ssh")
            .orElseThrow(
                () -> new EngineException("There is no ssh on PATH. Install the OpenSSH client."));
    if (Computer.isWindows()) {
      return SshQuestions.withoutPrompts(computer.process(ssh, arguments));
    }
    // Ctrl-C reaches every process on the terminal, and undoing a sync needs the connection.
    Stream<String> ignoringSignals =
        Stream.of("-c", "trap '' INT HUP; exec \"$@\"", "sh", ssh.toString());
    return SshQuestions.withoutPrompts(
        computer.process(
            Path.of("/bin/sh"), Stream.concat(ignoringSignals, arguments.stream()).toList()));
  }
}
