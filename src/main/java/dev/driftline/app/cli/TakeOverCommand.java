package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.StackArgument;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.Line;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.WorkspaceEditor;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code driftline take-over}. */
@Command(
    name = "take-over",
    description = {
      "Let Driftline change a stack that another manager deployed.",
      "This sets take_over in the workspace file, and restarts nothing. Stop the other manager from"
          + " deploying the stack, or the two will undo each other's work."
    },
    footer = {
      "%nExample:",
      "  driftline take-over shop --host edge",
      "%nExits 0, or 2 if the input is wrong or the workspace cannot be changed."
    })
final class TakeOverCommand extends Subcommand {

  @Mixin private final StackArgument stack = new StackArgument();

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "Repeatable. Default: all of the stack's hosts.")
  private List<String> hosts = new ArrayList<>();

  @Override
  public Integer call() {
    Workspace workspace = invocation().workspaceWith(stack);
    Path file = Objects.requireNonNull(workspace.file());
    for (StackConfig chosen : stack.in(workspace, hosts)) {
      StackId id = chosen.id();
      String result =
          WorkspaceEditor.takeOver(file, id, invocation().computer())
              ? "Driftline may now change "
                  + id
                  + ". Set take_over in "
                  + file
                  + "; nothing was restarted."
              : id + " is already taken over.";
      terminal().print(Line.of(result));
    }
    return ExitCode.OK;
  }
}
