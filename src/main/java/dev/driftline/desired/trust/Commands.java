package dev.driftline.desired.trust;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Hashes;
import dev.driftline.base.Log;
import dev.driftline.base.Shown;
import dev.driftline.base.process.ProgramException;
import dev.driftline.base.process.ProgramRun;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The one way in which a stack's commands run. It notes those that await approval, for the report.
 * Its failures are {@link DriftlineException}s that quote standard error, and so need masking.
 */
public final class Commands {
  private static final int LINES_IN_ERROR = 20;

  private final String source;
  private final Predicate<SourceCommand.Purpose> allowed;
  private final Computer computer;
  private final Set<SourceCommand> awaiting = Collections.synchronizedSet(new LinkedHashSet<>());

  /** What a command that ended well has written. */
  @SuppressWarnings("ArrayRecordComponent") // read once, and never compared
  public record Output(byte[] bytes, String errors) {}

  /** {@code allowed} lets every command run, as {@code --allow-commands} does. */
  public Commands(String source, boolean allowed, Computer computer) {
    this(source, _ -> allowed, computer);
  }

  /** {@code allowed} picks those that need no approval. */
  public Commands(String source, Predicate<SourceCommand.Purpose> allowed, Computer computer) {
    this.source = source;
    this.allowed = allowed;
    this.computer = computer;
  }

  /** If it may not, it awaits approval from now on. */
  public boolean mayRun(Command command) {
    String id = Hashes.sha256(String.join("\0", source, command.purpose().word(), command.line()));
    if (allowed.test(command.purpose()) || new Approvals(computer).find(id).isPresent()) {
      return true;
    }
    awaiting.add(
        new SourceCommand(
            id, source, command.purpose(), Shown.of(command.line()).maskedAs(command.summary())));
    return false;
  }

  /** Throws unless all of them may run, so that the operator is asked about them together. */
  public void require(List<Command> commands) {
    List<String> refused =
        commands.stream()
            .distinct()
            .filter(command -> !mayRun(command))
            .map(Command::toString)
            .toList();
    if (!refused.isEmpty()) {
      throw new DriftlineException(
          "Approval is needed. The %s %s not approved to run on this computer. Review %s in the window, or with \"driftline approve\"."
              .formatted(
                  String.join(" and the ", refused),
                  refused.size() == 1 ? "is" : "are",
                  refused.size() == 1 ? "it" : "them"));
    }
  }

  public List<SourceCommand> awaiting() {
    return List.copyOf(awaiting);
  }

  /** Runs it for its standard output. Throws if it fails, takes too long or prints too much. */
  public Output capture(Command command, Launch launch) {
    return run(command, launch, ProgramRun::capture);
  }

  /** Runs it for its effect. {@code lines} gets both of its outputs, on another thread. */
  public void stream(
      Command command, Launch launch, Consumer<String> lines, BooleanSupplier cancelled) {
    run(command, launch, run -> run.until(cancelled).stream(lines));
  }

  private Output run(Command command, Launch launch, Function<ProgramRun, ProgramRun.Result> how) {
    require(List.of(command));
    ProgramRun run = new ProgramRun(process(command, launch), launch.limit());
    // A password manager may need the terminal, which a new session loses.
    if (command.purpose() != SourceCommand.Purpose.SECRET) {
      computer.program("setsid").ifPresent(run::inOwnGroup);
    }
    try {
      ProgramRun.Result result =
          Log.timed(() -> how.apply(run), "run a {} command", command.purpose());
      if (result.exitCode() != 0) {
        throw failure(
            command, "failed with exit code " + result.exitCode(), run.lastLines(LINES_IN_ERROR));
      }
      return new Output(result.bytes(), run.lastLines(LINES_IN_ERROR));
    } catch (ProgramException e) {
      throw failure(command, e.reason(), run.lastLines(LINES_IN_ERROR));
    }
  }

  private ProcessBuilder process(Command command, Launch launch) {
    if (!Files.isDirectory(launch.folder())) {
      throw failure(command, "cannot start, as there is no folder " + launch.folder(), "");
    }
    Computer launcher = new Computer(launch.environment(), computer.home(), launch.folder());
    if (command.words().isEmpty()) {
      Optional<Path> shell =
          Computer.isWindows() ? computer.program("sh") : Optional.of(Path.of("/bin/sh"));
      return launcher.process(
          shell.orElse(Path.of("cmd.exe")),
          shell.isPresent() ? List.of("-c", command.line()) : List.of("/s", "/c", command.line()));
    }
    String name = command.words().getFirst();
    Path program =
        name.contains("/") || name.contains(File.separator)
            ? launch.folder().resolve(name)
            : computer
                .program(name)
                .orElseThrow(
                    () -> failure(command, "cannot start: its program is not on the PATH", ""));
    return launcher.process(program, command.words().subList(1, command.words().size()));
  }

  private static DriftlineException failure(Command command, String what, String errors) {
    return new DriftlineException(
        "The " + command + " " + what + (errors.isEmpty() ? "." : ": " + errors));
  }
}
