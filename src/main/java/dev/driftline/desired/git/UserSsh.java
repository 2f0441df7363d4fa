package dev.driftline.desired.git;

import dev.driftline.actual.transport.SshOptions;
import dev.driftline.actual.transport.SshQuestions;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.process.Programs;
import dev.driftline.base.process.Tail;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jgit.transport.CredentialsProvider;
import org.eclipse.jgit.transport.RemoteSession;
import org.eclipse.jgit.transport.SshSessionFactory;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.util.FS;
import org.jspecify.annotations.Nullable;

/** Carries JGit's protocol over the user's own {@code ssh}, so that all of their setup applies. */
final class UserSsh extends SshSessionFactory implements AutoCloseable {

  private final Computer computer;
  private final UserGit git;
  private final List<Process> started = new ArrayList<>();
  private @Nullable Tail errors;

  UserSsh(Computer computer, UserGit git) {
    this.computer = computer;
    this.git = git;
  }

  @Override
  public RemoteSession getSession(URIish uri, CredentialsProvider unused, FS fs, int timeout) {
    return new RemoteSession() {
      @Override
      public Process exec(String command, int seconds) {
        Process process = Programs.start(SshQuestions.withoutPrompts(ssh(uri, command)));
        started.add(process);
        errors = new Tail(process.getErrorStream(), _ -> {});
        return new Quiet(process);
      }

      @Override
      public void disconnect() {}
    };
  }

  @Override
  public String getType() {
    return "openssh";
  }

  /** What ssh and the server wrote to standard error. */
  String errors() {
    return errors == null ? "" : errors.awaitEnd();
  }

  @Override
  public void close() {
    for (Process process : started) {
      Programs.awaitExit(process, Duration.ofSeconds(2)); // it may still be printing why it failed
      Programs.end(process);
    }
  }

  private ProcessBuilder ssh(URIish uri, String command) {
    List<String> arguments = new ArrayList<>(SshOptions.arguments(computer));
    if (uri.getPort() > 0) {
      arguments.addAll(List.of("-p", Integer.toString(uri.getPort())));
    }
    String host = Objects.toString(uri.getHost(), "").replaceAll("^\\[|]$", "");
    String destination = uri.getUser() == null ? host : uri.getUser() + "@" + host;
    // A submodule's address comes from the repository, and ssh hands it to ProxyCommand's shell.
    if (!destination.matches("[\\w][\\w.@:+-]*") || host.startsWith("-")) {
      throw new DriftlineException("this is not a valid ssh address.");
    }
    arguments.addAll(List.of("--", destination, command));
    Optional<String> own =
        computer.variable("GIT_SSH_COMMAND").or(() -> git.setting("core.sshCommand"));
    Optional<Path> shell = computer.program("sh");
    if (own.isPresent() && shell.isPresent()) {
      arguments.addAll(0, List.of("-c", verifying(own.get()) + " \"$@\"", "ssh"));
      return computer.process(shell.get(), arguments);
    }
    return computer.process(
        computer
            .program("ssh")
            .orElseThrow(() -> new DriftlineException("there is no ssh on the PATH.")),
        arguments);
  }

  /** ssh keeps the first value that it gets for an option, and the user's own come first. */
  private static String verifying(String command) {
    return command.replaceAll(
        "(?i)(StrictHostKeyChecking[\\s=\\\\\"']+)(no|off|false|accept-new)\\b", "$1yes");
  }

  /** Hides standard error from JGit, which would drop it when the login fails. */
  private static final class Quiet extends Process {
    private final Process process;

    Quiet(Process process) {
      this.process = process;
    }

    @Override
    public OutputStream getOutputStream() {
      return process.getOutputStream();
    }

    @Override
    public InputStream getInputStream() {
      return process.getInputStream();
    }

    @Override
    public InputStream getErrorStream() {
      return InputStream.nullInputStream();
    }

    @Override
    public int waitFor() throws InterruptedException {
      return process.waitFor();
    }

    @Override
    public int exitValue() {
      return 1; // JGit asks only after a failure, and does not wait for the exit
    }

    @Override
    public void destroy() {} // the factory ends it
  }
}
