package dev.driftline.desired.trust;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Hashes;
import dev.driftline.base.Shown;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The one way in which a stack's commands run. It notes those that await approval, for the report.
 * Its failures are {@link DriftlineException}s that quote standard error, and so need masking.
 */
public final class Commands {
  private final String source;
  private final boolean allowed;
  private final Computer computer;
  private final Set<SourceCommand> awaiting = Collections.synchronizedSet(new LinkedHashSet<>());

  /** What a command that ended well has written. */
  @SuppressWarnings("ArrayRecordComponent") // read once, and never compared
  public record Output(byte[] bytes, String errors) {}

  /** {@code allowed} lets every command run, as {@code --allow-commands} does. */
  public Commands(String source, boolean allowed, Computer computer) {
    this.source = source;
    this.allowed = allowed;
    this.computer = computer;
  }

  /** If it may not, it awaits approval from now on. */
  public boolean mayRun(Command command) {
    String id = Hashes.sha256(String.join("\0", source, command.purpose().word(), command.line()));
    if (allowed || new Approvals(computer).find(id).isPresent()) {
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
    require(List.of(command));
    return new Execution(command, launch, computer, () -> false).capture();
  }

  /** Runs it for its effect. {@code lines} gets both of its outputs, on another thread. */
  public void stream(
      Command command, Launch launch, Consumer<String> lines, BooleanSupplier cancelled) {
    require(List.of(command));
    new Execution(command, launch, computer, cancelled).stream(lines);
  }
}
