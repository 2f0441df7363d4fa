package dev.driftline.actual.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.transport.SshTransport;
import dev.driftline.base.Background;
import dev.driftline.base.process.Programs;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The shell of the user's own login, kept open so that each script costs one round trip. */
final class SshShell implements Shell {
  private static final int LONGEST_ANSWER = 128 << 20;
  private final SshTransport ssh;
  private volatile @Nullable Process process;
  private volatile boolean closed;
  private volatile boolean shared;
  private boolean refused;

  SshShell(SshTransport ssh) {
    this.ssh = ssh;
  }

  @Override
  public synchronized List<String> run(String script) {
    if (refused) {
      throw new EngineException("the ssh login has no shell");
    }
    try {
      try {
        return exchange(shell(true), script);
      } catch (EngineException e) {
        // Closing the engine's connection ends a shell that shares it. Each script may run twice.
        if (!shared || refused || closed || e.getCause() instanceof TimeoutException) {
          throw e;
        }
        return exchange(shell(false), script);
      }
    } catch (InterruptedException e) {
      end();
      Thread.currentThread().interrupt();
      throw new EngineException("the read was interrupted", e);
    }
  }

  @Override
  public void close() {
    closed = true;
    Process session = process;
    if (shared && session != null) {
      // It has no children, and the search for them costs more than all its reads.
      Programs.awaitExit(session.destroyForcibly(), Duration.ofSeconds(2));
    }
    end();
  }

  void connect() {
    if (process == null) {
      run(":");
    }
  }

  private void end() {
    Optional.ofNullable(process).ifPresent(Programs::end);
  }

  private Process shell(boolean mayShare) throws InterruptedException {
    Process open = process;
    if (open != null && open.isAlive()) {
      return open;
    }
    shared = mayShare && ssh.canShare();
    return ssh.startShell(
        shared,
        builder -> {
          Process started = Programs.start(builder.redirectError(ProcessBuilder.Redirect.DISCARD));
          process = started;
          try {
            exchange(started, ":"); // also passes over what the login prints
          } catch (EngineException e) {
            // A key may be limited to Docker's own command. 255 is a fault of ssh itself, which may
            // pass.
            refused =
                !started.isAlive()
                    && started.exitValue() != 255
                    && !(e.getCause() instanceof TimeoutException);
            throw e;
          }
          return started;
        });
  }

  private List<String> exchange(Process shell, String script) throws InterruptedException {
    String end = UUID.randomUUID().toString();
    try {
      return Background.start(
              "ssh-shell",
              () -> {
                // In braces, so that the shell reads all of it before it prints anything.
                shell
                    .getOutputStream()
                    .write("{\n%s\n} </dev/null; echo %s\n".formatted(script, end).getBytes(UTF_8));
                shell.getOutputStream().flush();
                return linesUpTo(end, shell.inputReader(UTF_8));
              })
          .get(LIMIT.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      end();
      throw new EngineException("the shell of the ssh login gave no answer", e);
    }
  }

  private static List<String> linesUpTo(String end, Reader output) throws IOException {
    StringBuilder text = new StringBuilder();
    char[] part = new char[8192];
    while (text.indexOf(end + "\n", Math.max(0, text.length() - part.length - end.length())) < 0) {
      int count = output.read(part);
      if (count < 0 || text.length() > LONGEST_ANSWER) {
        throw new EOFException();
      }
      text.append(part, 0, count);
    }
    return text.substring(0, text.lastIndexOf(end)).lines().toList();
  }
}
