package dev.driftline.app.cli.sync;

import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.drift.plan.Goal;
import java.util.LinkedHashSet;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code driftline backup}. */
@Command(
    name = "backup",
    description = "Back up a stack's data on its host now. Its containers are paused meanwhile.",
    footer = {
      "%nExamples:",
      "  driftline backup shop",
      "  driftline backup shop --service db --yes",
      GoalOptions.EXIT_CODES
    })
public final class BackupCommand extends Subcommand {
  @Mixin private final GoalOptions options = new GoalOptions();

  @Option(
      names = "--service",
      paramLabel = "SERVICE",
      description = "Only this service's data. Repeatable.")
  private Set<String> services = new LinkedHashSet<>();

  @Override
  public Integer call() {
    return options.run(
        invocation(),
        fleet ->
            fleet.plan(
                options.scope(), options.toward(new Goal.BackedUp(false)).forServices(services)));
  }
}
