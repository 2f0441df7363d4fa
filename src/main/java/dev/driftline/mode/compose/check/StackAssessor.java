package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.Container;
import dev.driftline.base.Ignores;
import dev.driftline.drift.check.VariableCheck;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.compose.compare.ContainerComparer;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs every check on one compose stack. */
public final class StackAssessor {
  private StackAssessor() {}

  public static StackAssessment assess(StackContext context) {
    Members members = new Members(context);
    Claims claims = Claims.on(context, members);
    Ignores ignores = context.config().ignores().plus(claims.managerLabels());
    ContainerComparer comparer =
        new ContainerComparer(context.desired(), context.host(), members, ignores);

    ServiceAssessor assessor = new ServiceAssessor(context, members, comparer, ignores);
    List<ServiceAssessment> services =
        context.desired().services().stream().map(assessor::assess).toList();
    ResourceAssessor resourceAssessor = new ResourceAssessor(context, members, ignores);
    List<ResourceAssessment> resources =
        Stream.concat(
                context.desired().networks().stream().map(resourceAssessor::network),
                context.desired().volumes().stream().map(resourceAssessor::volume))
            .toList();

    List<Finding> findings = new ArrayList<>();
    List<Obstacle> obstacles = new ArrayList<>();
    Renames renames = new Renames(context, members);
    Conflicts conflicts = new Conflicts(context, members, comparer);
    for (ServiceAssessment service : services) {
      List<Obstacle> own = new ArrayList<>(conflicts.of(service));
      own.addAll(renames.earlierSelves(service));
      // A before_sync command may make the path, so there it is looked for once those have run.
      if (context.config().source().beforeSync().isEmpty()) {
        own.addAll(new MountCheck(context).absent(service));
      }
      if (!service.keepsImage()) {
        unobtainableImage(service.service(), context).ifPresent(own::add);
      }
      unknownVariables(service, context).ifPresent(own::add);
      List<Finding> inTheWay =
          own.stream()
              .filter(obstacle -> matters(obstacle, service, members))
              .map(Obstacle::finding)
              .toList();
      ServiceFindings.of(service, context)
          .forEach(finding ->
              findings.add(
                  !inTheWay.isEmpty() && finding.remedy() == Remedy.CREATE
                      ? finding.withRemedy(Remedy.MANUAL)
                      : finding));
      findings.addAll(inTheWay);
      obstacles.addAll(own);
      for (ResourceAssessment resource : resources) {
        if (resource.obstacle() != null && resource.usedBy(service.service())) {
          obstacles.add(
              new Obstacle(
                  service.name(), resource.obstacle(), resource.desired().external(), null));
        }
      }
    }
    resources.forEach(resource -> findings.addAll(resource.findings()));
    findings.addAll(leftovers(members));
    PendingRestore.of(context).ifPresent(restore -> findings.add(restore.finding()));
    findings.addAll(resourceAssessor.orphans());
    findings.addAll(context.managedFiles().notes());
    if (services.isEmpty() && !members.orphans().isEmpty()) {
      findings.add(
          Finding.warning(
              Kind.SOURCE,
              "The files declare no active service, which may be a mistake, so nothing is pruned."));
    }
    renames.earlierProject().ifPresent(findings::add);

    // A claim is drift only where it keeps a sync from correcting something.
    boolean drifted = findings.stream().anyMatch(Finding::isDrift);
    Stream<Finding> dropped =
        context.droppedFiles().stream()
            .filter(file -> file.matters(context, findings))
            .flatMap(file -> file.finding(context).stream());
    List<Finding> locks =
        Stream.concat(claims.locks().stream(), dropped)
            .map(lock -> drifted ? lock.asManualDrift() : lock)
            .toList();
    findings.addAll(0, locks);
    findings.addAll(claims.notes());

    VariableCheck variables = VariableCheck.addTo(findings, context.desired().project());
    return new StackAssessment(
        context,
        members,
        comparer,
        services,
        resources,
        obstacles,
        locks,
        findings,
        !variables.blanksLiveValue());
  }

  /** An obstacle is worth a finding once a sync would run into it and could not clear it. */
  private static boolean matters(Obstacle obstacle, ServiceAssessment service, Members members) {
    boolean met =
        service.needsNewContainer()
            || (obstacle.stopsStart()
                && service.replicas().stream()
                    .anyMatch(replica -> replica.down() || replica.staleMount().isPresent()));
    return met
        && (obstacle.holder() == null
            || !members.owns(obstacle.holder())
            || members.isOrphan(obstacle.holder()));
  }

  private static Optional<Obstacle> unobtainableImage(
      DesiredService service, StackContext context) {
    boolean built =
        context.desired().services().stream()
            .anyMatch(
                other -> other.image().equals(service.image()) && other.definition().has("build"));
    if (built
        || !service.definition().path("pull_policy").asText().equals("never")
        || context
            .host()
            .image(service.image())
            .filter(image -> image.runsOn(service.platform()))
            .isPresent()) {
      return Optional.empty();
    }
    String message =
        "The host does not have "
            + service.image()
            + ", and pull_policy is never. Load the image there, or allow a pull.";
    Finding finding =
        Finding.drift(Kind.IMAGE, Remedy.MANUAL, message)
            .at(context.origin("services", service.name(), "pull_policy"));
    return Optional.of(Obstacle.to(service.name(), finding));
  }

  /** A replacement keeps a provider's variables, but a first container would start without them. */
  private static Optional<Obstacle> unknownVariables(
      ServiceAssessment service, StackContext context) {
    List<String> providers = context.desired().providersOf(service.service());
    if (providers.isEmpty() || service.absent().isEmpty()) {
      return Optional.empty();
    }
    String message =
        "It needs variables that only Docker Compose can get from %s. Create it with \"docker compose up\"."
            .formatted(String.join(", ", providers));
    return Optional.of(
        Obstacle.to(
            service.name(),
            Finding.drift(Kind.SOURCE, Remedy.MANUAL, message)
                .at(context.origin("services", service.name(), "depends_on"))));
  }

  private static List<Finding> leftovers(Members members) {
    List<Finding> findings = new ArrayList<>();
    for (Container orphan : members.orphans()) {
      String message =
          orphan.name() + " belongs to this stack, but the files no longer declare its service.";
      findings.add(Finding.drift(Kind.ORPHAN, Remedy.REMOVE, message).forService(orphan.service()));
    }
    for (Container stray : members.strays()) {
      String message =
          "A sync is under way or was interrupted, and left %s behind. The next sync removes it."
              .formatted(stray.name());
      findings.add(Finding.drift(Kind.REPLICAS, Remedy.REMOVE, message));
    }
    for (Interrupted pair : members.interrupted()) {
      String message =
          "A sync of this service is under way or was interrupted, and left %s behind. The next sync %s it."
              .formatted(pair.loser().name(), pair.finishable() ? "finishes" : "undoes");
      findings.add(
          Finding.drift(Kind.REPLICAS, Remedy.REMOVE, message).forService(pair.old().service()));
    }
    return findings;
  }
}
