package dev.driftline.cli;

import dev.driftline.model.DriftlineException;
import dev.driftline.model.Suggestions;
import dev.driftline.report.StackId;
import dev.driftline.workspace.StackConfig;
import dev.driftline.workspace.Workspace;
import dev.driftline.workspace.WorkspaceEditor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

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
final class TakeOverCommand implements Callable<Integer> {
  private final Invocation invocation;

  @Parameters(paramLabel = "STACK", description = "A stack of the workspace.")
  private String stack = "";

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "Repeatable. Default: all of the stack's hosts.")
  private List<String> hosts = new ArrayList<>();

  TakeOverCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Workspace workspace = invocation.workspace();
    Path file = Objects.requireNonNull(workspace.file());
    for (String host : chosenHosts(workspace)) {
      StackId id = new StackId(stack, host);
      String result =
          WorkspaceEditor.takeOver(file, id, invocation.desk())
              ? "Driftline may now change "
                  + id
                  + ". Set take_over in "
                  + file
                  + "; nothing was restarted."
              : id + " is already taken over.";
      invocation.terminal().print(Line.of(result));
    }
    return ExitCode.OK;
  }

  private List<String> chosenHosts(Workspace workspace) {
    List<StackId> declared = workspace.stacks().stream().map(StackConfig::id).toList();
    require(stack, declared.stream().map(StackId::name).toList(), "The workspace has no stack");
    List<String> own =
        declared.stream().filter(id -> id.name().equals(stack)).map(StackId::host).toList();
    hosts.forEach(host -> require(host, own, "Stack " + stack + " has no host"));
    return hosts.isEmpty() ? own : hosts;
  }

  private static void require(String name, List<String> valid, String problem) {
    if (!valid.contains(name)) {
      throw new DriftlineException(
          problem + " \"" + name + "\"." + Suggestions.didYouMean(name, valid));
    }
  }
}
