package dev.driftline.desired.trust;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.process.Programs;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One run of one command, within limits. One that is cut short is ended with all that it started.
 */
final class Execution {
  private static final int MAX_MEBIBYTES = 4;

  private final Command command;
  private final Launch launch;
  private final Computer computer;
  private final BooleanSupplier cancelled;
  private final Instant deadline;
  private final Tail tail = new Tail();

  /** Gives the command a process group, in which even a child that lost its parent can be found. */
  private final Optional<Path> setsid;

  Execution(Command command, Launch launch, Computer computer, BooleanSupplier cancelled) {
    this.command = command;
    this.launch = launch;
    this.computer = computer;
    this.cancelled = cancelled;
    this.deadline = Instant.now().plus(launch.limit());
    // A password manager may need the terminal, which a new session loses.
    this.setsid =
        command.purpose() == SourceCommand.Purpose.SECRET
            ? Optional.empty()
            : computer.program("setsid");
  }

  Commands.Output capture() {
    return run(
        false,
        _ -> {},
        process -> {
          byte[] bytes =
              await(
                  Programs.inBackground(
                      "command output",
                      () -> process.getInputStream().readNBytes((MAX_MEBIBYTES << 20) + 1)));
          if (bytes.length > MAX_MEBIBYTES << 20) {
            throw failure("printed more than the limit of " + MAX_MEBIBYTES + " MiB");
          }
          return bytes;
        });
  }

  void stream(Consumer<String> lines) {
    run(true, lines, _ -> new byte[0]);
  }

  private Commands.Output run(
      boolean merged, Consumer<String> lines, Function<Process, byte[]> output) {
    Process process = start(merged);
    try {
      InputStream errors = merged ? process.getInputStream() : process.getErrorStream();
      Future<Boolean> followed =
          Programs.inBackground("command errors", () -> tail.follow(errors, lines));
      byte[] bytes = output.apply(process);
      int code = await(process.onExit()).exitValue();
      finish(followed);
      if (code != 0) {
        throw failure("failed with exit code " + code);
      }
      return new Commands.Output(bytes, tail.text());
    } catch (RuntimeException e) {
      Programs.end(process);
      setsid.ifPresent(_ ->
          Programs.run(
              computer.process(
                  Path.of("/bin/sh"), List.of("-c", "kill -s KILL -- -" + process.pid())),
              "",
              Duration.ofSeconds(10)));
      throw e;
    } finally {
      Programs.end(process);
    }
  }

  private Process start(boolean merged) {
    List<String> words = new ArrayList<>(words());
    setsid.ifPresent(program -> words.addFirst(program.toString()));
    ProcessBuilder builder =
        new Computer(launch.environment(), computer.home(), launch.folder())
            .process(Path.of(words.getFirst()), words.subList(1, words.size()))
            .redirectInput(new File(Computer.isWindows() ? "NUL" : "/dev/null"))
            .redirectErrorStream(merged);
    if (!Files.isDirectory(launch.folder())) {
      throw failure("cannot start, as there is no folder " + launch.folder());
    }
    try {
      return Programs.start(builder);
    } catch (DriftlineException e) {
      throw failure("cannot start: its program is missing or not executable");
    }
  }

  private List<String> words() {
    if (command.words().isEmpty()) {
      Optional<Path> shell =
          Computer.isWindows() ? computer.program("sh") : Optional.of(Path.of("/bin/sh"));
      return shell
          .map(sh -> List.of(sh.toString(), "-c", command.line()))
          .orElse(List.of("cmd.exe", "/c", command.line()));
    }
    String name = command.words().getFirst();
    Path program =
        name.contains("/") || name.contains(File.separator)
            ? launch.folder().resolve(name)
            : computer
                .program(name)
                .orElseThrow(() -> failure("cannot start: its program is not on the PATH"));
    return Stream.concat(Stream.of(program.toString()), command.words().stream().skip(1)).toList();
  }

  private <T> T await(Future<T> work) {
    while (!cancelled.getAsBoolean()) {
      try {
        return work.get(100, TimeUnit.MILLISECONDS);
      } catch (TimeoutException e) {
        if (Instant.now().isAfter(deadline)) {
          throw failure("timed out after " + launch.limit().toSeconds() + " s");
        }
      } catch (ExecutionException e) {
        throw failure("could not be read");
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        break;
      }
    }
    throw failure("was cancelled");
  }

  private static void finish(Future<Boolean> followed) {
    try {
      followed.get(2, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException expected) {
      // An agent that it left running holds the pipe open.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private DriftlineException failure(String what) {
    String errors = tail.text();
    return new DriftlineException(
        "The " + command + " " + what + (errors.isEmpty() ? "." : ": " + errors));
  }
}
