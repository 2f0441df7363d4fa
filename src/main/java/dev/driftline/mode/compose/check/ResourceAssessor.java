package dev.driftline.mode.compose.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.Ignores;
import dev.driftline.drift.check.FieldFindings;
import dev.driftline.drift.check.Owners;
import dev.driftline.drift.check.Subnet;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.mode.compose.resources.ResourceComparer;
import dev.driftline.mode.compose.translate.DesiredResource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges a stack's networks and volumes: whether they exist, whose they are, and how they differ.
 */
record ResourceAssessor(StackContext context, Members members, Ignores ignores) {
  private static final Set<String> BUILT_IN_NETWORKS = Set.of("bridge", "host", "none");

  ResourceAssessment network(DesiredResource desired) {
    ResourceReport.Type type = ResourceReport.Type.NETWORK;
    Network live = context.inventory().network(desired.name()).orElse(null);
    if (live == null) {
      return desired.external()
          ? absent(type, desired, null)
          : withItsSubnet(absent(type, desired, null));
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
    ResourceAssessment compared = compared(type, desired, live, fields);
    return compared.recreatable().isEmpty() ? compared : withItsSubnet(compared);
  }

  /** Neither is drift, as no service runs on them. */
  List<Finding> orphans() {
    Stream<Finding> networks =
        orphanNetworks().stream()
            .map(network -> {
              List<String> users = foreignUsers(network).toList();
              String message =
                  "Network "
                      + network.name()
                      + " belongs to this stack, but the files no longer declare it.";
              return Finding.warning(
                      Kind.ORPHAN,
                      users.isEmpty()
                          ? message
                          : message
                              + " It stays while "
                              + String.join(", ", users)
                              + " is attached.")
                  .withRemedy(users.isEmpty() ? Remedy.REMOVE : Remedy.NONE)
                  .onField("networks." + network.label(ComposeLabels.NETWORK), null, null);
            });
    Stream<Finding> volumes =
        context.inventory().volumes().stream()
            .filter(volume ->
                isOrphan(volume, "volumes", ComposeLabels.VOLUME, context.desired().volumes()))
            .map(volume ->
                Finding.note(
                        Kind.ORPHAN,
                        "Volume "
                            + volume.name()
                            + " belongs to this stack, but the files no longer declare it. It keeps its data, and no sync removes it.")
                    .onField("volumes." + volume.label(ComposeLabels.VOLUME), null, null));
    return Stream.concat(networks, volumes).toList();
  }

  List<Network> orphanNetworks() {
    return context.inventory().networks().stream()
        .filter(network ->
            isOrphan(network, "networks", ComposeLabels.NETWORK, context.desired().networks()))
        .toList();
  }

  private boolean isOrphan(
      Labelled live, String section, String keyLabel, List<DesiredResource> desired) {
    return live.label(ComposeLabels.PROJECT).equals(context.project())
        && live.hasLabel(keyLabel)
        && members.fromElsewhere().isEmpty()
        && !context.desired().services().isEmpty()
        && desired.stream().noneMatch(resource -> resource.name().equals(live.name()))
        && !context
            .desired()
            .project()
            .inactiveResources()
            .contains(section + "." + live.label(keyLabel))
        && !ignores.covers(section + "." + live.label(keyLabel));
  }

  /** For a network that a sync would create, which the engine refuses while its subnet is taken. */
  private ResourceAssessment withItsSubnet(ResourceAssessment network) {
    DesiredResource desired = network.desired();
    List<Network> holders =
        context.inventory().networks().stream()
            .filter(other ->
                !other.name().equals(desired.name())
                    && Subnet.collide(desired.request(), other.json()))
            .toList();
    Finding obstacle =
        holders.stream()
            .flatMap(holder -> subnetObstacle(desired, holder).stream())
            .min(Comparator.comparing(finding -> finding.liftedBy() != null))
            .map(finding -> about(network.type(), desired, finding))
            .orElse(null);
    return new ResourceAssessment(
        network.type(),
        desired,
        network.live(),
        network.fields(),
        Stream.concat(network.findings().stream(), Stream.ofNullable(obstacle)).toList(),
        obstacle,
        holders);
  }

  private Optional<Finding> subnetObstacle(DesiredResource desired, Network holder) {
    String held = Subnet.describeOverlap(desired.request(), holder.json());
    boolean free =
        holder.label(ComposeLabels.PROJECT).equals(context.project())
            && foreignUsers(holder).findAny().isEmpty();
    if (free && orphanNetworks().contains(holder)) {
      return Optional.of(
          Finding.drift(
                  Kind.OWNERSHIP, Remedy.MANUAL, held + "That one is an orphan of this stack.")
              .until(Consent.PRUNE));
    }
    boolean moves =
        free
            && context.desired().networks().stream()
                .anyMatch(other ->
                    other.name().equals(holder.name())
                        && !other.external()
                        && !Subnet.collide(desired.request(), other.request()));
    return moves
        ? Optional.empty()
        : Optional.of(
            Finding.drift(
                Kind.OWNERSHIP,
                Remedy.MANUAL,
                held + "Choose another subnet, or remove that network."));
  }

  private Stream<String> foreignUsers(Network network) {
    return users(network, container -> !members.owns(container));
  }

  private Stream<String> users(Network network, Predicate<Container> wanted) {
    return context.inventory().containers().stream()
        .filter(container -> container.endpoints().has(network.name()) && wanted.test(container))
        .map(container -> Owners.describe(container, context.projects()));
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
        users(live, container -> !members.owns(container) || members.isOrphan(container)).toList();
    if (strangers.isEmpty()) {
      return field;
    }
    String note =
        "The network must be re-created, but it is in use by "
            + String.join(", ", strangers)
            + ". Disconnect or remove that first.";
    return field.judged(field.verdict(), Remedy.MANUAL).withNote(note);
  }
}
