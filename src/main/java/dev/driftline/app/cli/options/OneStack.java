package dev.driftline.app.cli.options;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Suggestions;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Picks the one stack and host that a command is about. */
public final class OneStack {
  private OneStack() {}

  public static StackConfig of(Workspace workspace, String stack, @Nullable String host) {
    List<StackConfig> named =
        workspace.stacks().stream().filter(config -> config.id().name().equals(stack)).toList();
    if (named.isEmpty()) {
      throw new DriftlineException(
          "The workspace has no stack \""
              + stack
              + "\"."
              + Suggestions.didYouMean(
                  stack, workspace.stacks().stream().map(config -> config.id().name()).toList()));
    }
    List<StackConfig> chosen =
        named.stream().filter(config -> host == null || config.id().host().equals(host)).toList();
    if (chosen.size() != 1) {
      throw new DriftlineException(
          "Choose one of its hosts with --host: "
              + named.stream().map(config -> config.id().host()).collect(Collectors.joining(", "))
              + ".");
    }
    return chosen.getFirst();
  }
}
