package dev.driftline.app.cli.sync;

import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.base.StackId;
import dev.driftline.drift.plan.Goal;
import dev.driftline.fleet.scan.Scope;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code driftline restore}. */
@Command(
    name = "restore",
    description =
        "Put a backup's data back, and run the stack. What that overwrites is backed up first.",
    footer = {
      "%nExamples:",
      "  driftline restore shop --from latest",
      "  driftline restore shop --from latest --from-host old --host new",
      GoalOptions.EXIT_CODES
    })
public final class RestoreCommand extends Subcommand {
  @Mixin private final GoalOptions options = new GoalOptions();

  @Option(
      names = "--from",
      paramLabel = "ID",
      required = true,
      description = "A backup that 'driftline backups' lists, or latest.")
  private String from = "";

  @Option(
      names = "--from-host",
      paramLabel = "HOST",
      description = "Where the backup lies. Default: the host that it is restored on.")
  private @Nullable String fromHost;

  @Option(
      names = "--service",
      paramLabel = "SERVICE",
      description = "Only this service's data. Repeatable.")
  private Set<String> services = new LinkedHashSet<>();

  @Override
  public Integer call() {
    return options.run(
        invocation(),
        fleet -> {
          StackId stack = options.onOneHost(fleet);
          return fleet.plan(
              Scope.of(stack),
              options
                  .toward(new Goal.Restored(from, stack.host().equals(fromHost) ? null : fromHost))
                  .forServices(services));
        });
  }
}
