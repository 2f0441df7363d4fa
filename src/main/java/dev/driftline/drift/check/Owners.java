package dev.driftline.drift.check;

import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.drift.report.Owner;
import java.util.Optional;

/** Says who owns a container, network or volume, and on what evidence. */
public final class Owners {

  private Owners() {}

  /** {@code project} is the one under which the container is listed. */
  public static Owner ofContainer(Container container, Projects projects, String project) {
    Optional<Manager.Sighting> sighting = Manager.of(container, projects);
    if (sighting.isPresent()) {
      Manager manager = sighting.get().manager();
      return new Owner(
          manager.title(),
          sighting.get().evidence(),
          sighting.get().basis() != Manager.Basis.BY_HAND);
    }
    Optional<String> own = projects.projectOf(container);
    if (own.isPresent()) {
      String folder = container.label(ComposeLabels.WORKING_DIR);
      String evidence =
          (Adopted.is(container)
                  ? "the workspace has adopted it"
                  : "Compose's project and config-hash labels")
              + (folder.isEmpty() ? "" : "; deployed from " + folder);
      return new Owner("Compose project " + own.get(), evidence, !own.get().equals(project));
    }
    String evidence =
        container.hasLabel(ComposeLabels.PROJECT)
            ? "it has a project label but no config-hash of its own, so Compose did not create it"
            : "it has no manager's labels";
    return new Owner("No manager", evidence, false);
  }

  public static Owner ofResource(Labelled resource, String project) {
    if (resource.hasLabel(ComposeLabels.PROJECT)) {
      String owner = resource.label(ComposeLabels.PROJECT);
      return new Owner(
          "Compose project " + owner, "label " + ComposeLabels.PROJECT, !owner.equals(project));
    }
    if (resource.hasLabel(SwarmState.NAMESPACE)) {
      return new Owner(
          "Swarm stack " + resource.label(SwarmState.NAMESPACE),
          "label " + SwarmState.NAMESPACE,
          true);
    }
    return new Owner("No manager", "it has no project label", false);
  }

  /** As in {@code container db (Compose project shop)}. */
  public static String describe(Container container, Projects projects) {
    String owner = ofContainer(container, projects, "").name();
    return "container "
        + container.name()
        + " ("
        + (owner.equals("No manager") ? "started by hand" : owner)
        + ")";
  }
}
