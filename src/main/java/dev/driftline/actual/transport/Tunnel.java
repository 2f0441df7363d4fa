package dev.driftline.actual.transport;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.process.Programs;
import dev.driftline.base.process.Tail;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;

/**
 * A program's input and output as a wire. They pass through pipes of Java's own, since an interrupt
 * does not end a wait on a program's.
 */
final class Tunnel implements AutoCloseable {
  private static final int BUFFER = 32 * 1024;
  private static final Duration GRACE = Duration.ofMillis(30);

  private final Pipe requests = Pipe.open();
  private final Pipe answers = Pipe.open();
  private final Process process;
  private final Tail errors;
  private final Runnable whenClosed;

  private Tunnel(Process process, Runnable whenClosed) throws IOException {
    this.process = process;
    this.whenClosed = whenClosed;
    this.errors = new Tail(process.getErrorStream(), _ -> {});
  }

  static Tunnel open(ProcessBuilder program, Runnable whenClosed) {
    Process process = Programs.start(program);
    try {
      Tunnel tunnel = new Tunnel(process, whenClosed);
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
  String errors() {
    return errors.awaitEnd();
  }

  @Override
  public void close() {
    try (var _ = answers.source()) {
      // Near its host, ssh ends with its input sooner than its children can be looked for.
      requests.sink().close();
      Programs.awaitExit(process, GRACE);
    } catch (IOException e) {
      // The pumps close the other ends once the program has ended.
    }
    Programs.end(process);
    whenClosed.run();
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
}
