package dev.driftline.app.ui.sync;

import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.swarm.SwarmServiceReport;
import java.util.List;
import java.util.stream.Stream;

/** What the operator can add to a plan. Each change makes a new plan. */
public enum PlanChoice {
  PRUNE(
      Flag.PRUNE,
      "Remove orphans",
      "Remove the containers, networks and mounted files that the source no longer has. Volumes stay."),
  PULL(Flag.PULL, "Pull images", "Ask the registry for each tag's newest image first."),
  BUILD(
      Flag.BUILD,
      "Build images",
      "Build the services that have a build section, even if nothing changed."),
  ACCEPT_MOUNT_CHANGES(
      Flag.ACCEPT_MOUNT_CHANGES,
      "Accept mount changes",
      "Let a service start without the data of a writable mount that changes or goes."),
  ACCEPT_DROPPED_FILES(
      Flag.ACCEPT_DROPPED_FILES,
      "Drop unlisted files",
      "Go on without a compose or env file that the stack was deployed with."),
  ACCEPT_NO_BACKUP(
      Flag.ACCEPT_NO_BACKUP,
      "Accept no backup",
      "Go on, this once, although some of the data at risk cannot be backed up."),
  WITH_DATA(
      Flag.WITH_DATA,
      "With data",
      "Also restore the backup that the sync made. What that overwrites is backed up first."),
  REPLACE_STRAYS(
      Flag.REPLACE_STRAYS,
      "Replace strays",
      "Stop and rename a hand-started container that is in a service's way. It is never deleted."),
  RESUME(
      Flag.RESUME,
      "Clear pauses",
      "Clear the pause of a swarm update, which then goes on to the tasks that it had not reached."),
  ROTATE_SECRETS(
      Flag.ROTATE_SECRETS,
      "Rotate secrets",
      "Replace the swarm secrets whose content is unverified with those in the files.");

  private final Flag flag;
  private final String title;
  private final String help;

  PlanChoice(Flag flag, String title, String help) {
    this.flag = flag;
    this.title = title;
    this.help = help;
  }

  Flag flag() {
    return flag;
  }

  /** Whether it can make a difference to this stack. */
  boolean appliesTo(StackReport stack) {
    List<SwarmServiceReport> swarm =
        stack.services().stream().flatMap(service -> Stream.ofNullable(service.swarm())).toList();
    return switch (this) {
      case BUILD -> swarm.isEmpty();
      case RESUME -> swarm.stream().anyMatch(SwarmServiceReport::paused);
      case ROTATE_SECRETS ->
          !swarm.isEmpty()
              && stack.findings().stream()
                  .anyMatch(finding -> String.valueOf(finding.field()).startsWith("secrets."));
      case ACCEPT_MOUNT_CHANGES, ACCEPT_DROPPED_FILES, REPLACE_STRAYS ->
          stack.findings().stream().anyMatch(PlanOptions.of(flag)::accepts);
      case ACCEPT_NO_BACKUP -> false; // the line that it would lift offers it
      case WITH_DATA -> swarm.isEmpty();
      case PRUNE, PULL -> true;
    };
  }

  String title() {
    return title;
  }

  String help() {
    return help;
  }
}
