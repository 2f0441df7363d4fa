package dev.driftline.app.cli.options;

import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.util.List;
import picocli.CommandLine.Option;

/** What {@code plan}, {@code sync} and {@code redeploy} may be asked to include in a plan. */
public final class ChangeOptions {
  public static final String NO_BACKUP =
      "Go on although some of the data at risk cannot be backed up.";

  @Option(
      names = "--prune",
      description =
          "Remove orphans: the containers, networks and mounted files that the source no longer has.")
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

  @Option(
      names = "--accept-dropped-files",
      description = "Go on without a compose or env file that the stack was deployed with.")
  private boolean acceptDroppedFiles;

  @Option(names = "--accept-no-backup", description = NO_BACKUP)
  private boolean acceptNoBackup;

  @Option(
      names = "--replace-strays",
      description =
          "Stop and rename a hand-started container that holds a service's name, port or address.")
  private boolean replaceStrays;

  @Option(names = "--resume", description = "In a swarm, clear the pause of an update.")
  private boolean resume;

  @Option(
      names = "--rotate-secrets",
      description = "In a swarm, replace the secrets whose content is unverified.")
  private boolean rotateSecrets;

  public List<Plan> plan(Fleet fleet, Scope scope, boolean redeploy) {
    return fleet.plan(
        scope,
        PlanOptions.SYNC
            .forServices(scope.services())
            .with(Flag.REDEPLOY, redeploy)
            .with(Flag.PRUNE, prune)
            .with(Flag.PULL, pull)
            .with(Flag.BUILD, build)
            .with(Flag.ACCEPT_MOUNT_CHANGES, acceptMountChanges)
            .with(Flag.ACCEPT_DROPPED_FILES, acceptDroppedFiles)
            .with(Flag.ACCEPT_NO_BACKUP, acceptNoBackup)
            .with(Flag.REPLACE_STRAYS, replaceStrays)
            .with(Flag.RESUME, resume)
            .with(Flag.ROTATE_SECRETS, rotateSecrets));
  }
}
