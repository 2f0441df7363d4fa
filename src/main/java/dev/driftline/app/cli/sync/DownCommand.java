package dev.driftline.app.cli.sync;

import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.drift.plan.Goal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code driftline down}. */
@Command(
    name = "down",
    description =
        "Retire a stack: remove its containers or services and its networks. Volumes stay.",
    footer = {
      "%nExamples:",
      "  driftline down shop --dry-run",
      "  driftline down shop --host edge --yes",
      "%nTo stop a stack for a while, give it 'state: stopped' in the workspace, and sync.",
      GoalOptions.EXIT_CODES
    })
public final class DownCommand extends Subcommand {
  @Mixin private final GoalOptions options = new GoalOptions();

  @Override
  public Integer call() {
    return options.run(
        invocation(), fleet -> fleet.plan(options.scope(), options.toward(new Goal.Down())));
  }
}
