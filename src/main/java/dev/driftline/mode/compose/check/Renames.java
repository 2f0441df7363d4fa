package dev.driftline.mode.compose.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.Json;
import dev.driftline.base.Shown;
import dev.driftline.drift.check.Owners;
import dev.driftline.drift.check.WorkingDirs;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.compose.translate.DesiredResource;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the data that a renamed project or volume would leave behind. */
record Renames(StackContext context, Members members) {

  /** Another project that runs from this stack's folder, while this one does not run at all. */
  Optional<Finding> earlierProject() {
    if (!members.declared().isEmpty()) {
      return Optional.empty();
    }
    return context.projects().names().stream()
        .filter(project -> undeclared(project) && runsFromOurFolder(project))
        .findFirst()
        .map(project ->
            Finding.warning(
                Kind.OWNERSHIP,
                "Project %s was deployed from this stack's folder, so a sync would start a second copy. If it is this stack under its old name, set project to %s under overrides."
                    .formatted(project, project)));
  }

  /** The service under an old name, still writing to data that its first container would open. */
  List<Obstacle> earlierSelves(ServiceAssessment assessed) {
    DesiredService service = assessed.service();
    if (!members.of(service.name()).isEmpty()) {
      return List.of();
    }
    Stream<Container> earlierProjects =
        context.projects().names().stream()
            .filter(project -> undeclared(project) && runsFromOurFolder(project))
            .flatMap(project -> context.projects().members(project).stream());
    return Stream.concat(members.orphans().stream(), earlierProjects)
        .filter(other ->
            other.running()
                && Claims.repository(other.image()).equals(Claims.repository(service.image())))
        .flatMap(other ->
            sharedTarget(service, other)
                .map(target -> secondWriter(service, other, target))
                .stream())
        .toList();
  }

  private static Optional<String> sharedTarget(DesiredService service, Container other) {
    for (JsonNode wanted : service.definition().path("volumes")) {
      for (JsonNode mount : other.mounts()) {
        boolean sameData =
            service.volumes().contains(Json.text(mount.path("Name")))
                || mount.path("Source").equals(wanted.path("source"));
        if (sameData
            && mount.path("Destination").equals(wanted.path("target"))
            && mount.path("RW").asBoolean()
            && !wanted.path("read_only").asBoolean()) {
          return Optional.of(wanted.path("target").asText());
        }
      }
    }
    return Optional.empty();
  }

  private Obstacle secondWriter(DesiredService service, Container other, String target) {
    boolean orphan = members.isOrphan(other);
    String message =
        "The data in %s is in use by %s, which looks like this service under an old name. Two writers could corrupt it. %s"
            .formatted(
                target,
                Owners.describe(other, context.projects()),
                orphan
                    ? "Sync with pruning, which stops that container first."
                    : "Stop that container or, if both are meant to run, declare its project as a stack.");
    Finding finding =
        Finding.drift(Kind.OWNERSHIP, Remedy.MANUAL, message)
            .forService(service.name())
            .onField("volumes." + target, null, null)
            .at(context.origin("services", service.name(), "volumes"));
    return new Obstacle(service.name(), finding, true, orphan ? other : null);
  }

  /** Where the data may be that was meant for a volume that does not exist yet. */
  Optional<Finding> earlierVolume(DesiredResource desired) {
    if (desired.external()) {
      return Optional.empty();
    }
    return mountedInItsPlace(desired)
        .or(() -> underAnotherKey(desired))
        .or(() -> underAnotherProject(desired));
  }

  private Optional<Finding> mountedInItsPlace(DesiredResource desired) {
    for (DesiredService service : context.desired().services()) {
      // A service without containers may itself be an orphan's new name.
      List<Container> containers =
          members.of(service.name()).isEmpty() ? members.orphans() : members.of(service.name());
      Set<String> targets = targets(service, desired);
      Optional<Volume> earlier =
          containers.stream()
              .flatMap(container -> container.mounts().valueStream())
              .filter(mount ->
                  mount.path("RW").asBoolean()
                      && targets.contains(Json.text(mount.path("Destination"))))
              .flatMap(mount -> context.inventory().volume(Json.text(mount.path("Name"))).stream())
              .filter(volume -> volume.hasLabel(ComposeLabels.PROJECT) && !wanted(volume))
              .findFirst();
      if (earlier.isPresent()) {
        return Optional.of(finding(desired, earlier.get(), true, keepByName(earlier.get())));
      }
    }
    return Optional.empty();
  }

  private Optional<Finding> underAnotherKey(DesiredResource desired) {
    boolean deployed =
        context.desired().services().stream()
            .anyMatch(service ->
                service.volumes().contains(desired.name())
                    && !members.of(service.name()).isEmpty());
    return context.inventory().volumes().stream()
        .filter(volume ->
            !deployed
                && volume.label(ComposeLabels.PROJECT).equals(context.project())
                && !wanted(volume))
        .filter(volume ->
            context.inventory().containers().stream()
                .noneMatch(container -> container.volumeNames().contains(volume.name())))
        .findFirst()
        // While other services run, a spare volume is as likely a retired service's.
        .map(volume ->
            finding(
                desired,
                volume,
                members.declared().isEmpty()
                    || volume.label(ComposeLabels.VOLUME).equals(desired.key()),
                keepByName(volume)));
  }

  private Optional<Finding> underAnotherProject(DesiredResource desired) {
    return context.inventory().volumes().stream()
        .filter(volume ->
            members.declared().isEmpty()
                && volume.label(ComposeLabels.VOLUME).equals(desired.key()))
        .filter(volume -> undeclared(volume.label(ComposeLabels.PROJECT)))
        .filter(volume -> surelyOurs(volume) || sameServices(volume.label(ComposeLabels.PROJECT)))
        .max(Comparator.comparing(this::surelyOurs))
        .map(volume -> {
          String resolution =
              "If that is this stack under its old name, set project to "
                  + volume.label(ComposeLabels.PROJECT)
                  + " under overrides.";
          return finding(desired, volume, surelyOurs(volume), resolution);
        });
  }

  /** Keys such as "data" are common, so only the folder or a kindred name makes a sync wait. */
  private boolean surelyOurs(Volume volume) {
    String project = volume.label(ComposeLabels.PROJECT);
    boolean idle = context.projects().members(project).stream().noneMatch(Container::running);
    boolean kindred =
        extendsName(project, context.project()) || extendsName(context.project(), project);
    String folderName = Objects.toString(context.config().folder().getFileName(), "");
    return runsFromOurFolder(project) || project.equals(folderName) || (idle && kindred);
  }

  private static boolean extendsName(String longer, String shorter) {
    return longer.matches("(.*[-_])?" + Pattern.quote(shorter) + "([-_].*)?");
  }

  private boolean sameServices(String project) {
    return context.projects().members(project).stream()
        .allMatch(container -> context.desired().service(container.service()).isPresent());
  }

  private boolean runsFromOurFolder(String project) {
    return WorkingDirs.count(context.projects().members(project)).containsKey(context.workingDir());
  }

  private boolean undeclared(String project) {
    return !project.isEmpty()
        && context.neighbours().stream().noneMatch(stack -> stack.project().equals(project));
  }

  private boolean wanted(Volume volume) {
    return context
        .desired()
        .project()
        .model()
        .path("volumes")
        .valueStream()
        .anyMatch(declared -> declared.path("name").asText().equals(volume.name()));
  }

  private static Set<String> targets(DesiredService service, DesiredResource volume) {
    return service
        .definition()
        .path("volumes")
        .valueStream()
        .filter(mount -> Json.text(mount.path("source")).equals(volume.key()))
        .map(mount -> Json.text(mount.path("target")))
        .collect(Collectors.toSet());
  }

  private static String keepByName(Volume earlier) {
    return "To keep using it, give the volume \"name: "
        + earlier.name()
        + "\"; or copy the data over.";
  }

  private static Finding finding(
      DesiredResource desired, Volume earlier, boolean sure, String resolution) {
    String message =
        "A sync would start on a new, empty volume %s, while the data %s in %s. %s"
            .formatted(desired.name(), sure ? "sits" : "may sit", earlier.name(), resolution);
    Finding finding =
        sure
            ? Finding.drift(Kind.OWNERSHIP, Remedy.MANUAL, message).until(Consent.MOUNT_CHANGE)
            : Finding.warning(Kind.OWNERSHIP, message);
    return finding.onField("volumes", Shown.of(desired.name()), Shown.of(earlier.name()));
  }
}
