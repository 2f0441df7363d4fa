package dev.driftline.app.cli.options;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Suggestions;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** The one stack that a command is about, and its hosts. */
public final class StackArgument {
  @Parameters(index = "0", paramLabel = "STACK", description = "A stack of the workspace.")
  private String name = "";

  public String name() {
    return name;
  }

  /** On the named hosts, or with none named on all of its own. Throws for an unknown name. */
  public List<StackConfig> in(Workspace workspace, List<String> hosts) {
    require(
        name,
        workspace.stacks().stream().map(stack -> stack.id().name()).toList(),
        "The workspace has no stack");
    List<StackConfig> own =
        workspace.stacks().stream().filter(stack -> stack.id().name().equals(name)).toList();
    hosts.forEach(host ->
        require(
            host,
            own.stream().map(stack -> stack.id().host()).toList(),
            "Stack " + name + " has no host"));
    return own.stream()
        .filter(stack -> hosts.isEmpty() || hosts.contains(stack.id().host()))
        .toList();
  }

  /** On the named host, which may be left out if the stack has no other. */
  public StackConfig onOneHost(Workspace workspace, @Nullable String host) {
    List<StackConfig> chosen = in(workspace, Stream.ofNullable(host).toList());
    if (chosen.size() > 1) {
      throw new DriftlineException(
          "Stack %s has several hosts. Choose one with --host: %s."
              .formatted(
                  name,
                  chosen.stream()
                      .map(stack -> stack.id().host())
                      .collect(Collectors.joining(", "))));
    }
    return chosen.getFirst();
  }

  public static void require(String name, Collection<String> valid, String problem) {
    if (!valid.contains(name)) {
      throw new DriftlineException(
          problem + " \"" + name + "\"." + Suggestions.didYouMean(name, valid));
    }
  }
}
