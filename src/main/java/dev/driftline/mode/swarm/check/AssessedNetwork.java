package dev.driftline.mode.swarm.check;

import dev.driftline.actual.state.Network;
import dev.driftline.base.ShellText;
import dev.driftline.drift.check.FieldFindings;
import dev.driftline.drift.check.Subnet;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.mode.swarm.compare.NetworkComparison;
import dev.driftline.mode.swarm.spec.DesiredNetwork;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One network of a swarm stack. {@code usable} is false when no service can be put on it. */
public record AssessedNetwork(
    DesiredNetwork desired,
    boolean toCreate,
    boolean usable,
    ResourceReport report,
    List<Finding> findings) {

  static AssessedNetwork of(DesiredNetwork desired, SwarmContext context) {
    String name = desired.name();
    Network live =
        context.inventory().networks().stream()
            .filter(network -> network.name().equals(name))
            .max(Comparator.comparing(AssessedNetwork::spansSwarm))
            .orElse(null);
    if (live == null) {
      Finding missing =
          desired.external()
              ? Finding.drift(
                  Kind.MISSING,
                  Remedy.MANUAL,
                  "Network "
                      + name
                      + " is external and does not exist. Create it with: docker network create -d overlay "
                      + ShellText.operand(name))
              : Finding.drift(Kind.MISSING, Remedy.CREATE, "Network " + name + " does not exist.");
      ResourceReport report =
          new ResourceReport(ResourceReport.Type.NETWORK, name, SyncState.MISSING, null, List.of());
      Optional<Finding> overlap = overlap(desired, context);
      boolean toCreate = !desired.external() && overlap.isEmpty();
      return new AssessedNetwork(
          desired, toCreate, toCreate, report, List.of(about(desired, overlap.orElse(missing))));
    }
    Owner owner = LiveServices.owner(live, context.namespace());
    boolean usable = spansSwarm(live) || DesiredNetwork.PREDEFINED.contains(name);
    List<Finding> findings = new ArrayList<>();
    List<FieldComparison> fields = List.of();
    if (!usable) {
      findings.add(
          about(
              desired,
              Finding.drift(
                  Kind.OWNERSHIP,
                  Remedy.MANUAL,
                  "Network "
                      + name
                      + " is local to this host, so no swarm service can join it. Remove it, or use another name.")));
    } else if (!desired.external() && owner.foreign()) {
      findings.add(
          about(
              desired,
              Finding.warning(
                  Kind.OWNERSHIP,
                  "Network "
                      + name
                      + " was not made for this stack ("
                      + owner.name()
                      + "). It is used as it is; mark it external to say so.")));
    } else if (!desired.external()) {
      fields = NetworkComparison.of(context.project(), desired, live, context.ignores());
      fields.forEach(field -> FieldFindings.of(field).ifPresent(findings::add));
    }
    SyncState sync =
        findings.stream().anyMatch(Finding::isDrift) ? SyncState.DRIFTED : SyncState.IN_SYNC;
    Owner shown = new Owner(owner.name(), owner.evidence(), owner.foreign() && !desired.external());
    return new AssessedNetwork(
        desired,
        false,
        usable,
        new ResourceReport(ResourceReport.Type.NETWORK, name, sync, shown, fields),
        findings);
  }

  /**
   * Swarm accepts such a network and never gives it addresses, so its tasks would wait for ever.
   */
  private static Optional<Finding> overlap(DesiredNetwork desired, SwarmContext context) {
    return Stream.concat(
            context.inventory().networks().stream().map(Network::json),
            context.desired().networks().stream()
                .takeWhile(other -> !other.equals(desired))
                .map(DesiredNetwork::request))
        .filter(other ->
            !desired.external()
                && Subnet.isOverlay(other)
                && Subnet.collide(desired.request(), other))
        .findFirst()
        .map(holder ->
            Finding.drift(
                Kind.OWNERSHIP,
                Remedy.MANUAL,
                Subnet.describeOverlap(desired.request(), holder)
                    + "Choose another subnet, or remove that network. Swarm removes none that a service is on, so one of this stack's needs a down first."));
  }

  private static boolean spansSwarm(Network network) {
    return network.json().path("Scope").asText().equals("swarm");
  }

  private static Finding about(DesiredNetwork desired, Finding finding) {
    return finding.onField("networks." + desired.key(), null, null);
  }
}
