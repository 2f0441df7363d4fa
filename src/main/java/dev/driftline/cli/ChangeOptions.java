package dev.driftline.cli;

import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Scope;
import dev.driftline.plan.Plan;
import dev.driftline.plan.PlanOptions;
import dev.driftline.plan.PlanOptions.SwarmRequest;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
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

  @Option(names = "--resume", description = "In a swarm, clear the pause of an update.")
  private boolean resume;

  @Option(
      names = "--rotate-secrets",
      description = "In a swarm, replace the secrets whose content is unverified.")
  private boolean rotateSecrets;

  List<Plan> plan(Fleet fleet, Scope scope, boolean redeploy) {
    Set<SwarmRequest> requests = EnumSet.noneOf(SwarmRequest.class);
    if (resume) {
      requests.add(SwarmRequest.RESUME);
    }
    if (rotateSecrets) {
      requests.add(SwarmRequest.ROTATE_SECRETS);
    }
    return fleet.plan(
        scope,
        new PlanOptions(scope.services(), redeploy, prune, pull, build, acceptMountChanges)
            .asking(requests));
  }
}
