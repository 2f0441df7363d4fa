package dev.driftline.ui.sync;

/** What the operator can add to a plan. Each change makes a new plan. */
public enum PlanChoice {
  PRUNE(
      "Remove orphans", "Remove containers that the files no longer declare. Their volumes stay."),
  PULL("Pull images", "Ask the registry for each tag's newest image first."),
  BUILD("Build images", "Build the services that have a build section, even if nothing changed."),
  ACCEPT_MOUNT_CHANGES(
      "Accept mount changes",
      "Let a service start without the data of a writable mount that changes or goes.");

  private final String title;
  private final String help;

  PlanChoice(String title, String help) {
    this.title = title;
    this.help = help;
  }

  String title() {
    return title;
  }

  String help() {
    return help;
  }
}
