package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.StackArgument;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.Line;
import dev.driftline.base.Amounts;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.EnvDraft;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code driftline write-env}. */
@Command(
    name = "write-env",
    description = {
      "Record a stack's variables from the values that run on a host. No value is printed.",
      "For git, the env file that it lacks goes into the stack's overlay, where only you can read it.",
      "For files on the host, the variables that came from a shell go into the env file there."
    },
    footer = {
      "%nExample:",
      "  driftline write-env shop --host edge",
      "%nExit codes:%n"
          + "  0  The file is complete%n"
          + "  1  The file lacks values that only you can fill in%n"
          + "  2  Nothing was written"
    })
final class WriteEnvCommand extends Subcommand {

  @Mixin private final StackArgument stack = new StackArgument();

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "Whose values to take. Needed if the stack is on several.")
  private @Nullable String host;

  @Override
  public Integer call() {
    Workspace workspace = invocation().workspaceWith(stack);
    StackConfig config = stack.onOneHost(workspace, host);
    Path overlay = config.source().overlay();
    if (overlay == null && !config.source().location().isOnHost()) {
      throw new DriftlineException(
          "Stack %1$s has no overlay. Give it one in the workspace, such as \"overlay: ~/private/%1$s\"."
              .formatted(stack.name()));
    }
    try (Fleet fleet = invocation().live(workspace)) {
      EnvDraft draft = fleet.draftEnvFile(config.id());
      if (draft.isOnHost()) {
        draft.writeOnHost();
      }
      terminal()
          .print(
              Line.of(
                  "Wrote "
                      + (overlay == null || draft.isOnHost()
                          ? draft.name() + " on " + config.id().host()
                          : draft.write(overlay))
                      + " with "
                      + Amounts.count(draft.variables().size(), "variable")
                      + ": "
                      + String.join(", ", draft.variables())));
      if (draft.unknown().isEmpty()) {
        return ExitCode.OK;
      }
      terminal()
          .print(
              Line.of(
                  "The live values do not give these away, so fill them in: "
                      + String.join(", ", draft.unknown())));
      return ExitCode.DRIFT;
    }
  }
}
