package dev.driftline.base.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.transport.SshQuestions;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The user's programs that Driftline runs for a host. None outlives Driftline. */
public final class Programs {
  private static final int LONGEST_OUTPUT = 1 << 20;

  /** What a program printed, and how it ended. */
  public record Result(int exitCode, String output) {
    @Override
    public String toString() {
      return "exit code " + exitCode; // the output may be a password
    }
  }

  private Programs() {}

  /** The caller must {@link #end} it. */
  public static Process start(ProcessBuilder builder) {
    try {
      return AtExit.unlessExiting(() -> {
        Process process = builder.start();
        AtExit.add(process, () -> end(process));
        Watchdog.watch(process);
        var _ = process.onExit().thenAccept(Watchdog::forget);
        return process;
      });
    } catch (IOException e) {
      throw new EngineException(String.valueOf(e.getMessage()), e);
    }
  }

  /** Keeps any ssh that the program starts, a jump host's included, from asking on the terminal. */
  public static ProcessBuilder withoutPrompts(ProcessBuilder builder) {
    builder.environment().put("SSH_ASKPASS_REQUIRE", "force");
    builder.environment().put("SSH_ASKPASS", SshQuestions.program(builder.environment()));
    return builder;
  }

  /** Ends it if it still runs, with all that it started. */
  public static void end(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
      process.onExit().completeOnTimeout(process, 2, TimeUnit.SECONDS).join();
    }
    AtExit.remove(process);
  }

  /**
   * For work that blocks outside Java, as on a pipe, where a virtual thread would hold up others.
   */
  public static <T> Future<T> inBackground(String name, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread.ofPlatform().daemon().name(name).start(task);
    return task;
  }

  /** Writes all of a program's input. */
  public static void feed(Process process, String input) {
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    } catch (IOException e) {
      // It did not wait for its input; its exit code tells how it went.
    }
  }

  public static Result run(ProcessBuilder builder, String input, Duration limit) {
    String name = builder.command().getFirst();
    Process process = start(builder.redirectError(ProcessBuilder.Redirect.DISCARD));
    try {
      return inBackground("program", () -> converse(process, input))
          .get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      throw new EngineException(name + " gave no answer within " + limit.toSeconds() + " s.", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new EngineException("Interrupted while waiting for " + name + ".", e);
    } finally {
      end(process);
    }
  }

  private static Result converse(Process process, String input)
      throws IOException, InterruptedException {
    feed(process, input);
    String output = new String(process.getInputStream().readNBytes(LONGEST_OUTPUT), UTF_8);
    return new Result(process.waitFor(), output);
  }
}
