package dev.driftline.app.cli.sync;

import dev.driftline.app.cli.options.Subcommand;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code driftline sync}. */
@Command(
    name = "sync",
    description = "Show the plan, ask, and change only what differs.",
    footer = {
      "%nExamples:",
      "  driftline sync shop",
      "  driftline sync --host edge --prune --yes",
      ApplyOptions.EXIT_CODES
    })
public final class SyncCommand extends Subcommand {

  @Mixin private final ApplyOptions options = new ApplyOptions();

  @Parameters(paramLabel = "STACK", description = "Default: all stacks.")
  private List<String> stacks = new ArrayList<>();

  @Override
  public Integer call() {
    return options.run(invocation(), stacks, false);
  }
}
