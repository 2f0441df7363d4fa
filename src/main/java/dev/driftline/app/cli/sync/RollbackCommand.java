package dev.driftline.app.cli.sync;

import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.Escapes;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.history.History;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code driftline rollback}. */
@Command(
    name = "rollback",
    description =
        "Return a stack to the configuration and images that ran before a sync, or after one.",
    footer = {
      "%nExamples:",
      "  driftline rollback shop",
      "  driftline rollback shop --with-data",
      "  driftline rollback shop --to 12 --prune",
      "  driftline rollback shop --undo 12",
      GoalOptions.EXIT_CODES
    })
public final class RollbackCommand extends Subcommand {
  @Mixin private final GoalOptions options = new GoalOptions();

  @Option(
      names = "--to",
      paramLabel = "ID",
      description =
          "Return to what this entry of 'driftline history' left. Default: what ran before the latest change.")
  private @Nullable Long to;

  @Option(
      names = "--undo",
      paramLabel = "ID",
      description = "Return to what ran just before this entry.")
  private @Nullable Long undo;

  @Option(
      names = "--with-data",
      description =
          "Also restore the backup that the sync made. What that overwrites is backed up first.")
  private boolean withData;

  @Option(names = "--prune", description = "Remove the services that the entry did not have.")
  private boolean prune;

  @Option(
      names = "--accept-mount-changes",
      description = "Go back although a writable mount changes or goes.")
  private boolean acceptMountChanges;

  @Override
  public Integer call() {
    if (to != null && undo != null) {
      throw new DriftlineException("Give --to or --undo, not both.");
    }
    return options.run(
        invocation(),
        fleet -> {
          History history = new History(invocation().computer(), fleet.workspace().file());
          return targets(history, options.declaredIn(fleet)).stream()
              .flatMap(target -> plan(fleet, history.entry(target.entry()), target).stream())
              .toList();
        });
  }

  private List<Plan> plan(Fleet fleet, Entry entry, Goal.Rollback target) {
    terminal()
        .tell(
            Escapes.line(
                "Planning a return of %s to %s, of %s."
                    .formatted(entry.stack(), target.describe(), entry.localTime())));
    return fleet.plan(
        Scope.of(entry.stack()),
        options
            .toward(target)
            .with(Flag.PRUNE, prune)
            .with(Flag.WITH_DATA, withData)
            .with(Flag.ACCEPT_MOUNT_CHANGES, acceptMountChanges));
  }

  private List<Goal.Rollback> targets(History history, List<StackId> stacks) {
    Long id = to != null ? to : undo;
    if (id != null) {
      Entry entry = history.entry(id);
      if (!stacks.contains(entry.stack())) {
        throw new DriftlineException(
            "Entry " + id + " is about " + entry.stack() + ", not the stack that you named.");
      }
      return List.of(new Goal.Rollback(id, undo != null));
    }
    if (stacks.size() > 1 && !options.namesHosts()) {
      throw new DriftlineException(
          "This stack is on several hosts, and the last sync may not have reached them all. Name those to roll back with --host.");
    }
    return stacks.stream()
        .map(stack ->
            history
                .previous(stack)
                .orElseThrow(() ->
                    new DriftlineException(
                        "The history has no earlier state of "
                            + stack
                            + ". 'driftline history' lists what it has; choose an entry with --to, or a host with --host.")))
        .toList();
  }
}
