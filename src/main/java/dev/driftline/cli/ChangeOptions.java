package dev.driftline.cli;

import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Scope;
import dev.driftline.plan.Plan;
import dev.driftline.plan.PlanOptions;
import java.util.List;
import picocli.CommandLine.Option;

/** What {@code plan}, {@code sync} and {@code redeploy} may be asked to include in a plan. */
final class ChangeOptions {
  @Option(
      names = "--prune",
      description = "Remove orphans: containers of services that the files no longer have.")
  private boolean prune;

  @Option(names = "--pull", description = "Pull images even where the host has them.")
  private boolean pull;

  @Option(names = "--build", description = "Build images even where nothing changed.")
  private boolean build;

  @Option(
      names = "--accept-mount-changes",
      description =
          "Replace a container although a writable mount changes or goes, so that it starts without that data.")
  private boolean acceptMountChanges;

  List<Plan> plan(Fleet fleet, Scope scope, boolean redeploy) {
    return fleet.plan(
        scope, new PlanOptions(scope.services(), redeploy, prune, pull, build, acceptMountChanges));
  }
}
