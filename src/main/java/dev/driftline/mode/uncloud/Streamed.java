package dev.driftline.mode.uncloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.process.Programs;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Runs a program and hands over what it prints, line by line, on the caller's thread. */
final class Streamed {
  private static final Pattern TERMINAL_CODES = Pattern.compile("\\e\\[[0-9;?]*[A-Za-z]");
  private static final long POLL_MILLIS = 100;
  private static final Duration TO_WIND_UP = Duration.ofSeconds(10);

  private Streamed() {}

  static int run(
      ProcessBuilder builder, Consumer<String> output, BooleanSupplier cancelled, Duration limit) {
    Process process = Programs.start(builder.redirectErrorStream(true));
    BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    Future<Boolean> reading =
        Programs.inBackground(
            "uc",
            () -> {
              process.getOutputStream().close();
              process
                  .inputReader(UTF_8)
                  .lines()
                  .map(line -> TERMINAL_CODES.matcher(line).replaceAll(""))
                  .filter(line -> !line.isBlank())
                  .forEach(lines::add);
              return true;
            });
    long deadline = System.nanoTime() + limit.toNanos();
    try {
      while (process.isAlive()) {
        if (cancelled.getAsBoolean() || System.nanoTime() - deadline > 0) {
          process.destroy();
          process.waitFor(TO_WIND_UP);
          throw new DriftlineException(
              "uc was stopped before it finished. What it had already deployed stays.");
        }
        Optional.ofNullable(lines.poll(POLL_MILLIS, TimeUnit.MILLISECONDS)).ifPresent(output);
      }
      drain(reading);
      lines.forEach(output);
      return process.exitValue();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DriftlineException(
          "Interrupted while uc ran. What it had already deployed stays.", e);
    } finally {
      Programs.end(process);
    }
  }

  private static void drain(Future<Boolean> reading) throws InterruptedException {
    try {
      reading.get(2, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      // An ssh master that it left running may keep the pipe open; the exit code still tells.
    }
  }
}
