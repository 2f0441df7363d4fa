package dev.driftline.ui.sync;

import dev.driftline.report.StackReport;
import dev.driftline.report.SwarmServiceReport;
import java.util.List;
import java.util.stream.Stream;

/** What the operator can add to a plan. Each change makes a new plan. */
public enum PlanChoice {
  PRUNE(
      "Remove orphans", "Remove containers that the files no longer declare. Their volumes stay."),
  PULL("Pull images", "Ask the registry for each tag's newest image first."),
  BUILD("Build images", "Build the services that have a build section, even if nothing changed."),
  ACCEPT_MOUNT_CHANGES(
      "Accept mount changes",
      "Let a service start without the data of a writable mount that changes or goes."),
  RESUME(
      "Clear pauses",
      "Clear the pause of a swarm update, which then goes on to the tasks that it had not reached."),
  ROTATE_SECRETS(
      "Rotate secrets",
      "Replace the swarm secrets whose content is unverified with those in the files.");

  private final String title;
  private final String help;

  PlanChoice(String title, String help) {
    this.title = title;
    this.help = help;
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
      default -> true;
    };
  }

  String title() {
    return title;
  }

  String help() {
    return help;
  }
}
