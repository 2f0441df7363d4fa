package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.base.ImageReference;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.Manager;
import dev.driftline.drift.check.WorkingDirs;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Others' claims on a stack's project as a whole.
 *
 * @param locks those under which a sync changes nothing
 * @param notes those that only deserve a mention
 * @param managerLabels ignore patterns for the labels that another manager added
 */
record Claims(List<Finding> locks, List<Finding> notes, List<String> managerLabels) {

  static Claims on(StackContext context, Members members) {
    Claims claims = new Claims(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    claims.byOtherStacks(context);
    claims.byOtherFolders(context, members);
    claims.byManagersOfMembers(context);
    claims.byManagersBeside(context, members);
    return claims;
  }

  private void byOtherStacks(StackContext context) {
    for (StackConfig other : context.neighbours()) {
      if (other.project().equals(context.project())
          && !other.id().name().equals(context.config().id().name())) {
        String message =
            "Stack %s also claims the project name %s on this host, so each would undo the other. Give one of them another project under overrides."
                .formatted(other.id().name(), context.project());
        locks.add(Finding.drift(Kind.OWNERSHIP, Remedy.MANUAL, message).at(other.origin()));
      }
    }
  }

  private void byOtherFolders(StackContext context, Members members) {
    List<Container> elsewhere = members.fromElsewhere();
    Set<String> folders = WorkingDirs.count(context.projects().members(context.project())).keySet();
    if (members.declared().isEmpty() && !elsewhere.isEmpty()) {
      String message =
          "A project named %s already runs from %s, with none of this stack's services. Give this stack another project name or, if that is this stack, set remote_dir to that folder."
              .formatted(
                  context.project(), String.join(" and ", WorkingDirs.count(elsewhere).keySet()));
      locks.add(Finding.drift(Kind.OWNERSHIP, Remedy.MANUAL, message));
    } else if (folders.size() > 1) {
      String spared =
          elsewhere.isEmpty()
              ? ""
              : " A sync never prunes "
                  + elsewhere.stream().map(Container::name).collect(Collectors.joining(", "))
                  + ".";
      String message =
          "Project %s was deployed from %d folders: %s. Driftline takes %s as this stack's.%s Give the other deployment its own project name, or set remote_dir to the right folder."
              .formatted(
                  context.project(),
                  folders.size(),
                  String.join(" and ", folders),
                  context.workingDir(),
                  spared);
      notes.add(Finding.warning(Kind.OWNERSHIP, message));
    }
  }

  private void byManagersOfMembers(StackContext context) {
    Map<Manager, Manager.Sighting> sightings = new TreeMap<>();
    for (Container container : context.projects().members(context.project())) {
      Manager.of(container, context.projects())
          .ifPresent(sighting -> sightings.putIfAbsent(sighting.manager(), sighting));
    }
    for (Manager.Sighting sighting : sightings.values()) {
      Manager manager = sighting.manager();
      manager.labelPattern().ifPresent(managerLabels::add);
      String seen = manager.title() + " seems to run this stack (" + sighting.evidence() + ").";
      if (sighting.basis() == Manager.Basis.BY_HAND) {
        notes.add(
            Finding.note(Kind.OWNERSHIP, seen + " Keep its files and this stack's the same."));
      } else if (sighting.basis() == Manager.Basis.OWN_MODEL) {
        locks.add(fight(seen, manager));
      } else if (context.config().takeOver()) {
        notes.add(
            Finding.note(
                Kind.OWNERSHIP,
                "Taken over from "
                    + manager.title()
                    + ". Make sure that it no longer deploys this stack."));
      } else {
        String resolution =
            " A sync would start a fight with it. Change the stack there, or stop it from deploying the stack and take over; that restarts nothing.";
        locks.add(Finding.warning(Kind.OWNERSHIP, seen + resolution).until(Consent.TAKE_OVER));
      }
    }
  }

  /**
   * Finds the same stack running as another manager's own containers, which a sync would double.
   */
  private void byManagersBeside(StackContext context, Members members) {
    for (Container container : context.projects().strangers()) {
      Optional<Manager.Sighting> sighting = Manager.of(container, context.projects());
      if (sighting.isPresent()
          && container.running()
          && runsThisStack(sighting.get().manager(), container, context, members)) {
        Manager manager = sighting.get().manager();
        locks.add(
            fight(
                "%s already runs this stack, in container %s (%s)."
                    .formatted(manager.title(), container.name(), sighting.get().evidence()),
                manager));
        return;
      }
    }
    context.inventory().networks().stream()
        .filter(network ->
            members.declared().isEmpty()
                && network.label(SwarmState.NAMESPACE).equals(context.project()))
        .findFirst()
        .ifPresent(network ->
            locks.add(
                fight(
                    "Docker Swarm already runs this stack: it owns network " + network.name() + ".",
                    Manager.SWARM)));
  }

  private static boolean runsThisStack(
      Manager manager, Container container, StackContext context, Members members) {
    if (manager == Manager.SWARM) {
      return container.label(SwarmState.NAMESPACE).equals(context.project());
    }
    // Names such as "web" are common, so the image must agree too.
    return context
        .desired()
        .service(manager.workload(container))
        .filter(service -> members.of(service.name()).isEmpty())
        .filter(service ->
            repository(service.image()).equals(repository(container.image()))
                || context.host().names(service.image(), container))
        .isPresent();
  }

  static String repository(String image) {
    return ImageReference.tryParse(image).map(ImageReference::repository).orElse(image);
  }

  private static Finding fight(String seen, Manager manager) {
    return Finding.warning(
        Kind.OWNERSHIP,
        seen
            + " A sync would start a fight with it. Change the stack through "
            + manager.title()
            + ", or remove it there first.");
  }
}
