package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Image;
import dev.driftline.base.Amounts;
import dev.driftline.base.Ignores;
import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.drift.check.Adopted;
import dev.driftline.drift.check.FieldFindings;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Words what is wrong with one service. */
final class ServiceFindings {
  private ServiceFindings() {}

  static List<Finding> of(ServiceAssessment service, StackContext context) {
    Origin origin = context.origin("services", service.name());
    // Replicas that differ in the same way share one finding.
    Set<Finding> findings = new LinkedHashSet<>();
    count(service, context.config().ignores())
        .ifPresent(finding -> findings.add(finding.at(origin)));
    for (Replica replica : service.replicas()) {
      replica.fields().stream()
          .flatMap(field -> FieldFindings.liftable(field).stream())
          .forEach(findings::add);
      replica.files().forEach(file -> file.finding().ifPresent(findings::add));
      replica
          .mounts()
          .forEach(mount ->
              FieldFindings.of(mount)
                  .map(finding ->
                      mount.differs() ? finding.withMessage(String.valueOf(mount.note())) : finding)
                  .ifPresent(findings::add));
      findings.addAll(state(replica));
    }
    build(service, context)
        .ifPresent(finding ->
            findings.add(
                finding
                    .onField("build", null, null)
                    .at(context.origin("services", service.name(), "build"))));
    return findings.stream().map(finding -> finding.forService(service.name())).toList();
  }

  private static Optional<Finding> count(ServiceAssessment service, Ignores ignores) {
    if (service.finishedAndGone()) {
      return Optional.of(
          Finding.note(
              Kind.MISSING,
              "Job "
                  + service.name()
                  + " has finished, and its container is gone, so its fields are not compared. Redeploy it to run it again."));
    }
    int wanted = service.service().replicas();
    int found = service.all().size();
    boolean accepted = service.absent().isEmpty() && service.surplus().isEmpty();
    Optional<String> hold = ignores.holdRemark(service.name() + ".replicas");
    if (accepted && (hold.isEmpty() || found == wanted)) {
      return Optional.empty();
    }
    if (found == 0) {
      return Optional.of(
          Finding.drift(
              Kind.MISSING, Remedy.CREATE, "Service " + service.name() + " has no container."));
    }
    String message =
        "The file asks for "
            + Amounts.count(wanted, "replica")
            + ", and the host has "
            + found
            + "."
            + hold.map(remark -> " " + remark).orElse("");
    Finding finding =
        accepted
            ? Finding.note(Kind.REPLICAS, message)
            : Finding.drift(Kind.REPLICAS, found < wanted ? Remedy.CREATE : Remedy.REMOVE, message);
    return Optional.of(
        finding.onField(
            "replicas", Shown.of(String.valueOf(wanted)), Shown.of(String.valueOf(found))));
  }

  private static List<Finding> state(Replica replica) {
    List<Finding> findings = new ArrayList<>();
    String name = replica.container().name();
    if (Adopted.is(replica.container())) {
      findings.add(Finding.note(Kind.OWNERSHIP, Adopted.prospect(name)));
    }
    if (replica.down()) {
      findings.add(
          Finding.drift(
              Kind.STOPPED,
              Remedy.START,
              name + " is not running (" + replica.health().status() + ")."));
    }
    if (replica.cutOff() != null) {
      String message =
          name + " is cut off: the container whose namespace it shares has restarted since.";
      findings.add(
          Finding.drift(Kind.CHANGED, Remedy.START, message).onField(replica.cutOff(), null, null));
    }
    if (replica.restartDue()) {
      String message =
          "A sync is under way or did not finish, and " + name + " has yet to be restarted.";
      findings.add(Finding.drift(Kind.CHANGED, Remedy.START, message));
    }
    String problem = replica.health().problem();
    if (problem != null) {
      findings.add(Finding.warning(Kind.HEALTH, problem));
    }
    return findings;
  }

  private static Optional<Finding> build(ServiceAssessment service, StackContext context) {
    DesiredService desired = service.service();
    if (service.staleBuild() != null) {
      return Optional.of(
          Finding.drift(
              Kind.IMAGE,
              Remedy.RECREATE,
              desired.image() + " is out of date: " + service.staleBuild() + "."));
    }
    Optional<Image> image = context.host().image(desired.image());
    if (!desired.definition().has("build") || image.isEmpty()) {
      return Optional.empty();
    }
    if (image.get().label(DriftlineLabels.BUILD_CONTEXT).isEmpty()) {
      return Optional.of(
          Finding.note(
              Kind.IMAGE,
              "build was not compared: Driftline did not build "
                  + desired.image()
                  + " from a local context."));
    }
    return context.buildDigests().containsKey(service.name())
        ? Optional.empty()
        : Optional.of(
            Finding.note(
                Kind.IMAGE,
                "build was not compared: its context cannot be read on this computer."));
  }
}
