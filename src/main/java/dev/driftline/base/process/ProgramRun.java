package dev.driftline.base.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.Background;
import dev.driftline.base.DriftlineException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program, within limits. One that is cut short is ended with all that it started, and
 * fails with a {@link ProgramException}. An exit code other than 0 is for the caller to judge.
 */
public final class ProgramRun {
  private static final int MAX_MEBIBYTES = 4;

  private final ProcessBuilder builder;
  private final Duration limit;
  private @Nullable Input input;
  private @Nullable BooleanSupplier cancelled;
  private Duration grace = Duration.ZERO;
  private boolean leadsGroup;
  private @Nullable Tail tail;

  /** How a program ended, and its standard output. */
  @SuppressWarnings("ArrayRecordComponent") // never compared, and so its toString shows no secret
  public record Result(int exitCode, byte[] bytes) {
    public String output() {
      return new String(bytes, UTF_8);
    }
  }

  /** Writes a program's standard input, of any size. An unchecked failure ends the program. */
  public interface Input {
    void writeTo(OutputStream in) throws IOException;
  }

  public ProgramRun(ProcessBuilder builder, Duration limit) {
    this.builder = builder;
    this.limit = limit;
  }

  public ProgramRun input(String text) {
    return text.isEmpty() ? this : input(in -> in.write(text.getBytes(UTF_8)));
  }

  public ProgramRun input(Input writer) {
    input = writer;
    return this;
  }

  public ProgramRun until(BooleanSupplier isCancelled) {
    cancelled = isCancelled;
    return this;
  }

  /** A program that is cut short is first asked to stop, and gets this long to do so. */
  public ProgramRun withGrace(Duration time) {
    grace = time;
    return this;
  }

  /** Gives it a process group, so that a failure also ends the children that lost their parent. */
  public ProgramRun inOwnGroup(Path setsid) {
    builder.command(
        Stream.concat(Stream.of(setsid.toString()), builder.command().stream()).toList());
    leadsGroup = true;
    return this;
  }

  /** Runs it for its standard output. */
  public Result capture() {
    return run(true, _ -> {});
  }

  /** Runs it for its effect. {@code lines} gets both of its outputs, on another thread. */
  public Result stream(Consumer<String> lines) {
    builder.redirectErrorStream(true);
    return run(false, lines);
  }

  /** The last lines of its errors, or of all that it streamed. They may hold secrets. */
  public String lastLines(int most) {
    return tail == null ? "" : tail.last(most);
  }

  private Result run(boolean captures, Consumer<String> lines) {
    if (input == null) {
      builder.redirectInput(ProcessBuilder.Redirect.DISCARD.file());
    }
    Process process = Programs.start(builder);
    boolean succeeded = false;
    try {
      tail = new Tail(captures ? process.getErrorStream() : process.getInputStream(), lines);
      Result result = await(Background.start("program", () -> converse(process, captures)));
      tail.awaitEnd();
      succeeded = result.exitCode() == 0;
      return result;
    } finally {
      end(process, succeeded);
    }
  }

  private Result converse(Process process, boolean captures)
      throws IOException, InterruptedException {
    try {
      if (input != null) {
        input.writeTo(process.getOutputStream());
      }
      // Only now, so that the program never takes a part of its input for all of it.
      process.getOutputStream().close();
    } catch (IOException e) {
      // It did not wait for its input; its exit code tells how it went.
    }
    byte[] output =
        captures ? process.getInputStream().readNBytes((MAX_MEBIBYTES << 20) + 1) : new byte[0];
    if (output.length > MAX_MEBIBYTES << 20) {
      throw new ProgramException(
          builder, "printed more than the limit of " + MAX_MEBIBYTES + " MiB", null);
    }
    return new Result(process.waitFor(), output);
  }

  private Result await(Future<Result> result) {
    try {
      return Background.await(result, limit, cancelled);
    } catch (TimeoutException e) {
      throw new ProgramException(builder, "timed out after " + limit.toSeconds() + " s", e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof DriftlineException known
          ? known
          : new ProgramException(builder, "could not be read", e);
    } catch (CancellationException e) {
      throw new ProgramException(builder, "was cancelled", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ProgramException(builder, "was cancelled", e);
    }
  }

  private void end(Process process, boolean succeeded) {
    if (grace.isPositive() && process.isAlive()) {
      process.destroy();
      Programs.awaitExit(process, grace);
    }
    Programs.end(process);
    if (leadsGroup && !succeeded) {
      Process kill =
          Programs.start(new ProcessBuilder("/bin/sh", "-c", "kill -s KILL -- -" + process.pid()));
      Programs.awaitExit(kill, Duration.ofSeconds(10));
      Programs.end(kill);
    }
  }
}
