package dev.driftline.actual.transport;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Computer;
import dev.driftline.base.Log;
import dev.driftline.base.process.ProgramException;
import dev.driftline.base.process.ProgramRun;
import dev.driftline.base.process.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** The user's own {@code ssh}, run once for each connection, so that none holds up another. */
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
    Optional<SshMaster> master = SshMaster.claim(this, this::userHasMaster);

    try {
      return logIn(
          master.map(SshMaster::serverArguments).orElse(List.of()),
          target.remoteCommand(),
          ssh -> open(ssh, master));
    } catch (InterruptedException | RuntimeException e) {
      master.ifPresent(SshMaster::close);
      if (master.filter(SshMaster::isUnable).isPresent()) {
        return connect();
      }
      throw e;
    }
  }

  /** Whether {@link #startShell} can spare a login. Such a shell ends when that connection does. */
  public boolean canShare() {
    return SshMaster.of(this).isPresent();
  }

  public <T> T startShell(boolean share, Login<T> login) throws InterruptedException {
    Optional<SshMaster> master = SshMaster.of(this).filter(_ -> share);
    return logIn(master.map(SshMaster::clientArguments).orElse(List.of()), "sh", login);
  }

  private <T> T logIn(List<String> sharing, String remoteCommand, Login<T> login)
      throws InterruptedException {
    List<String> arguments =
        new ArrayList<>(sharing); // first, as ssh takes an option's first value
    arguments.addAll(SshOptions.arguments(computer));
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

  private Connection open(ProcessBuilder ssh, Optional<SshMaster> master) {
    Tunnel tunnel = Tunnel.open(ssh, () -> master.ifPresent(SshMaster::close));
    boolean connected = false;
    try {
      Connection connection = Connection.open(tunnel.wire(), false);
      connected = true;
      return connection;
    } catch (IOException e) {
      String errors = tunnel.errors();
      master.ifPresent(own -> own.failed(errors));
      throw new EngineException(SshFailures.explain(target, errors), e);
    } finally {
      if (!connected) {
        tunnel.close();
      }
    }
  }

  private boolean userHasMaster() {
    try {
      return ask("-O", "check").exitCode() == 0;
    } catch (ProgramException e) {
      return false; // the login will say what is wrong
    }
  }

  /** The first sshd on the way, which several aliases may share. */
  private String server() {
    Map<String, String> settings = new HashMap<>();
    ask("-G")
        .output()
        .lines()
        .map(line -> line.split(" ", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> settings.put(pair[0], pair[1]));
    return settings.getOrDefault(
        "proxyjump", settings.getOrDefault("hostname", target.host()) + ":" + settings.get("port"));
  }

  /** For what ssh knows without a login. */
  private ProgramRun.Result ask(String... options) {
    List<String> arguments =
        Stream.concat(Stream.of(options), target.destination().stream()).toList();
    return Programs.run(ssh(arguments), "", Connection.CONNECT_LIMIT);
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
