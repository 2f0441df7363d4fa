package dev.driftline.actual.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.process.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A program's input and output as a wire. They pass through pipes of Java's own, since an interrupt
 * does not end a wait on a program's.
 */
final class Tunnel implements AutoCloseable {
  private static final int BUFFER = 32 * 1024;
  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  private final Pipe requests = Pipe.open();
  private final Pipe answers = Pipe.open();
  private final Process process;
  private final Future<String> errorsEnd;
  private volatile String errors = "";

  private Tunnel(Process process) throws IOException {
    this.process = process;
    this.errorsEnd =
        Programs.inBackground("tunnel-errors", () -> keepTail(process.getErrorStream()));
  }

  static Tunnel open(ProcessBuilder program) {
    Process process = Programs.start(program);
    try {
      Tunnel tunnel = new Tunnel(process);
      pump(Channels.newInputStream(tunnel.requests.source()), process.getOutputStream());
      pump(process.getInputStream(), Channels.newOutputStream(tunnel.answers.sink()));
      return tunnel;
    } catch (IOException e) {
      Programs.end(process);
      throw new EngineException("A pipe to ssh could not be opened: " + e.getMessage(), e);
    }
  }

  Wire wire() {
    return new Wire(
        Channels.newInputStream(answers.source()),
        Channels.newOutputStream(requests.sink()),
        this::close);
  }

  /** The end of what the program printed as errors. */
  String errors() throws InterruptedException {
    try {
      return errorsEnd.get(LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      // A child of it, such as a ProxyCommand, can hold the stream open after all is said.
      return errors;
    }
  }

  @Override
  public void close() {
    try (var _ = requests.sink();
        var _ = answers.source()) {
      Programs.end(process);
    } catch (IOException e) {
      // The program has ended, and the pumps close the other ends.
    }
  }

  private static void pump(InputStream from, OutputStream to) {
    Thread.ofPlatform().daemon().name("tunnel").start(() -> copy(from, to));
  }

  private static void copy(InputStream from, OutputStream to) {
    byte[] buffer = new byte[BUFFER];
    try (from;
        to) {
      for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
        to.write(buffer, 0, count);
        to.flush();
      }
    } catch (IOException e) {
      // One side has gone. Closing the other passes that on to the call that waits.
    }
  }

  private String keepTail(InputStream stream) throws IOException {
    StringBuilder tail = new StringBuilder();
    Reader reader = new InputStreamReader(stream, UTF_8);
    char[] part = new char[BUFFER];
    for (int count = reader.read(part); count >= 0; count = reader.read(part)) {
      errors =
          tail.append(part, 0, count).delete(0, Math.max(0, tail.length() - BUFFER)).toString();
    }
    return errors;
  }
}
