package dev.driftline.app.cli.sync;

import dev.driftline.app.cli.options.Subcommand;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code driftline redeploy}. */
@Command(
    name = "redeploy",
    description = "Replace a stack's containers even where nothing differs.",
    footer = {
      "%nExamples:",
      "  driftline redeploy shop",
      "  driftline redeploy shop --service web --pull",
      ApplyOptions.EXIT_CODES
    })
public final class RedeployCommand extends Subcommand {

  @Mixin private final ApplyOptions options = new ApplyOptions();

  @Parameters(paramLabel = "STACK", description = "A stack of the workspace.")
  private String stack = "";

  @Override
  public Integer call() {
    return options.run(invocation(), List.of(stack), true);
  }
}
