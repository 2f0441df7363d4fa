package dev.driftline.base.process;

import dev.driftline.base.Log;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The one place that starts programs. To wait for one within limits, use {@link ProgramRun}. */
public final class Programs {
  private Programs() {}

  /** The caller must {@link #end} it. It does not outlive Driftline. */
  public static Process start(ProcessBuilder builder) {
    try {
      return AtExit.unlessExiting(() -> {
        Process process = startDetached(builder);
        AtExit.add(process, () -> end(process));
        Watchdog.watch(process);
        var _ = process.onExit().thenAccept(Watchdog::forget);
        return process;
      });
    } catch (IOException e) {
      throw new ProgramException(
          builder, "cannot start: its program is missing or not executable", e);
    }
  }

  /** For a program that may outlive Driftline. */
  public static Process startDetached(ProcessBuilder builder) throws IOException {
    Process process = builder.start();
    if (Log.isOn()) {
      // Not its arguments, which may be secret.
      Log.debug(
          "process {}: started {}",
          process.pid(),
          new File(builder.command().getFirst()).getName());
      long start = System.nanoTime();
      var _ =
          process
              .onExit()
              .thenRun(() ->
                  Log.debug(
                      "process {}: exit code {} after {} ms",
                      process.pid(),
                      process.exitValue(),
                      (System.nanoTime() - start) / 1_000_000));
    }
    return process;
  }

  /** Ends it if it still runs, with all that it started. */
  public static void end(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
      awaitExit(process, Duration.ofSeconds(2));
    }
    AtExit.remove(process);
  }

  /** Waits no longer than {@code limit}, even on an interrupted thread. */
  public static void awaitExit(Process process, Duration limit) {
    process.onExit().completeOnTimeout(process, limit.toMillis(), TimeUnit.MILLISECONDS).join();
  }

  /** For a quick question to a program. What it prints as errors is dropped. */
  public static ProgramRun.Result run(ProcessBuilder builder, String input, Duration limit) {
    return new ProgramRun(builder.redirectError(ProcessBuilder.Redirect.DISCARD), limit)
        .input(input)
        .capture();
  }
}
