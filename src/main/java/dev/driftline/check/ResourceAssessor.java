package dev.driftline.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.compare.ResourceComparer;
import dev.driftline.live.ComposeLabels;
import dev.driftline.live.Labelled;
import dev.driftline.live.Network;
import dev.driftline.live.Volume;
import dev.driftline.model.Ignores;
import dev.driftline.report.FieldComparison;
import dev.driftline.report.Finding;
import dev.driftline.report.Kind;
import dev.driftline.report.Owner;
import dev.driftline.report.Remedy;
import dev.driftline.report.ResourceReport;
import dev.driftline.translate.DesiredResource;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Judges a stack's networks and volumes: whether they exist, whose they are, and how they differ.
 */
final class ResourceAssessor {
  private static final Set<String> BUILT_IN_NETWORKS = Set.of("bridge", "host", "none");

  private final StackContext context;
  private final Members members;
  private final Ignores ignores;

  ResourceAssessor(StackContext context, Members members, Ignores ignores) {
    this.context = context;
    this.members = members;
    this.ignores = ignores;
  }

  ResourceAssessment network(DesiredResource desired) {
    ResourceReport.Type type = ResourceReport.Type.NETWORK;
    Network live = context.inventory().network(desired.name()).orElse(null);
    if (live == null) {
      return absent(type, desired, null);
    }
    if (desired.external() || BUILT_IN_NETWORKS.contains(live.name())) {
      return new ResourceAssessment(type, desired, live, List.of(), List.of(), null);
    }
    if (!live.label(ComposeLabels.PROJECT).equals(context.project())) {
      return notOurs(type, desired, live, false);
    }
    List<FieldComparison> fields =
        ResourceComparer.network(context.desired(), desired, live, context.inventory()).stream()
            .map(field -> field.differs() ? unlessInUse(live, field) : field)
            .toList();
    return compared(type, desired, live, fields);
  }

  ResourceAssessment volume(DesiredResource desired) {
    ResourceReport.Type type = ResourceReport.Type.VOLUME;
    Volume live = context.inventory().volume(desired.name()).orElse(null);
    if (live == null) {
      return absent(
          type, desired, new Renames(context, members).earlierVolume(desired).orElse(null));
    }
    if (desired.external()) {
      return new ResourceAssessment(type, desired, live, List.of(), List.of(), null);
    }
    if (!live.label(ComposeLabels.PROJECT).equals(context.project())) {
      boolean inUse =
          members.declared().stream()
              .anyMatch(container -> container.volumeNames().contains(live.name()));
      return notOurs(
          type, desired, live, !inUse && Owners.ofResource(live, context.project()).foreign());
    }
    return compared(type, desired, live, ResourceComparer.volume(context.desired(), desired, live));
  }

  private ResourceAssessment compared(
      ResourceReport.Type type,
      DesiredResource desired,
      Labelled live,
      List<FieldComparison> found) {
    List<FieldComparison> fields =
        found.stream()
            .map(field -> field.differs() ? field.under(ignores, field.field()) : field)
            .toList();
    List<Finding> findings =
        fields.stream().flatMap(field -> FieldFindings.of(field).stream()).toList();
    return new ResourceAssessment(type, desired, live, fields, findings, null);
  }

  private ResourceAssessment absent(
      ResourceReport.Type type, DesiredResource desired, @Nullable Finding earlier) {
    String title = type.label() + " " + desired.name();
    if (!desired.external()) {
      Finding missing =
          about(
              type,
              desired,
              Finding.drift(Kind.MISSING, Remedy.CREATE, title + " does not exist."));
      if (earlier == null) {
        return new ResourceAssessment(type, desired, null, List.of(), List.of(missing), null);
      }
      Finding renamed = about(type, desired, earlier);
      return new ResourceAssessment(
          type,
          desired,
          null,
          List.of(),
          List.of(missing, renamed),
          renamed.isDrift() ? renamed : null);
    }
    // A swarm worker lists an overlay network only while a container there is attached to it.
    JsonNode swarm = context.inventory().info().path("Swarm");
    if (type == ResourceReport.Type.NETWORK
        && swarm.path("LocalNodeState").asText().equals("active")
        && !swarm.path("ControlAvailable").asBoolean()) {
      Finding unseen =
          Finding.warning(
              Kind.OWNERSHIP,
              title
                  + " is external, and this swarm worker does not list it. It must exist as an attachable overlay network.");
      return new ResourceAssessment(
          type, desired, null, List.of(), List.of(about(type, desired, unseen)), null);
    }
    String message =
        "%s is external, and the host does not have it. Create it (docker %s create), or deploy the stack that owns it first."
            .formatted(title, type.word());
    Finding finding = about(type, desired, Finding.drift(Kind.OWNERSHIP, Remedy.MANUAL, message));
    return new ResourceAssessment(type, desired, null, List.of(), List.of(finding), finding);
  }

  private ResourceAssessment notOurs(
      ResourceReport.Type type, DesiredResource desired, Labelled live, boolean blocks) {
    Owner owner = Owners.ofResource(live, context.project());
    String message =
        "%s %s %s (%s), so its settings are neither compared nor changed. Declare it external to share it, or give it another name."
            .formatted(
                type.label(),
                desired.name(),
                owner.foreign() ? "belongs to " + owner.name() : "was not made by this stack",
                owner.evidence());
    Finding finding =
        about(
            type,
            desired,
            blocks
                ? Finding.drift(Kind.OWNERSHIP, Remedy.MANUAL, message)
                : Finding.warning(Kind.OWNERSHIP, message));
    return new ResourceAssessment(
        type, desired, live, List.of(), List.of(finding), blocks ? finding : null);
  }

  private Finding about(ResourceReport.Type type, DesiredResource desired, Finding finding) {
    String section = type.word() + "s";
    return finding
        .onField(section + "." + desired.key(), finding.desired(), finding.actual())
        .at(context.origin(section, desired.key()));
  }

  private FieldComparison unlessInUse(Network live, FieldComparison field) {
    List<String> strangers =
        context.inventory().containers().stream()
            .filter(container -> container.endpoints().has(live.name()))
            .filter(container -> !members.owns(container) || members.isOrphan(container))
            .map(container -> Owners.describe(container, context.projects()))
            .toList();
    if (strangers.isEmpty()) {
      return field;
    }
    String note =
        "The network must be re-created, but it is in use by "
            + String.join(", ", strangers)
            + ". Disconnect or remove that first.";
    return new FieldComparison(
        field.field(),
        field.desired(),
        field.actual(),
        field.verdict(),
        Remedy.MANUAL,
        field.origin(),
        note);
  }
}
