package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.StackArgument;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.Line;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.edit.Exemptions;
import dev.driftline.desired.workspace.Workspace;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code driftline ignore}. */
@Command(
    name = "ignore",
    description = {
      "Stop comparing a field of a stack, on all of its hosts.",
      "This adds to ignore in the workspace file. A sync then keeps the field's live value."
    },
    footer = {
      "%nExamples:",
      "  driftline ignore shop web.environment.BUILD",
      "  driftline ignore shop web.environment.BUILD --lift",
      "%nExits 0, or 2 if the input is wrong or the workspace cannot be changed."
    })
final class IgnoreCommand extends Subcommand {

  @Mixin private final StackArgument stack = new StackArgument();

  @Parameters(
      index = "1",
      paramLabel = "FIELD",
      description = "SERVICE.FIELD, where * matches any text.")
  private String field = "";

  @Option(names = "--lift", description = "Compare the field again.")
  private boolean lift;

  @Override
  public Integer call() {
    Workspace workspace = invocation().workspaceWith(stack);
    List<String> ignored =
        stack.in(workspace, List.of()).stream().flatMap(each -> each.ignore().stream()).toList();
    Exemptions exemptions =
        new Exemptions(Objects.requireNonNull(workspace.file()), invocation().computer());
    if (lift) {
      StackArgument.require(field, ignored, "Stack " + stack.name() + " does not ignore");
      exemptions.stopIgnoring(stack.name(), field);
    } else if (field.matches("[^.*]*")) {
      throw new DriftlineException(
          "Name the field with its service, as in web." + field + ", or with * for every service.");
    } else {
      exemptions.ignore(stack.name(), field);
    }
    terminal()
        .print(Line.of(stack.name() + (lift ? " no longer ignores " : " ignores ") + field + "."));
    return ExitCode.OK;
  }
}
