package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Origin;
import dev.driftline.drift.check.Manager;
import dev.driftline.drift.check.Owners;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.compose.compare.ContainerComparer;
import dev.driftline.mode.compose.translate.ContainerRequest;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the names, ports and addresses that a service needs and another container holds. */
record Conflicts(StackContext context, Members members, ContainerComparer comparer) {
  private enum Need {
    NAME("container_name", "Rename or remove that container, or choose another container_name."),
    PORT("ports", "Stop that container, or publish another port."),
    ADDRESS("networks", "Stop that container, or choose another address.");

    private final String field;
    private final String resolution;

    Need(String field, String resolution) {
      this.field = field;
      this.resolution = resolution;
    }
  }

  List<Obstacle> of(ServiceAssessment assessed) {
    DesiredService service = assessed.service();
    Set<Obstacle> obstacles = new LinkedHashSet<>();
    for (int number : assessed.absent()) {
      obstacles.addAll(of(service, service.requests().create(number, members), ""));
    }
    for (Replica replica : assessed.replicas()) {
      ContainerRequest request = service.requests().create(replica.number(), members);
      if (replica.fields().stream().anyMatch(FieldComparison::isExcused)) {
        request = comparer.replacement(service, request, replica.container());
      }
      obstacles.addAll(of(service, request, replica.container().id()));
    }
    return List.copyOf(obstacles);
  }

  private List<Obstacle> of(DesiredService service, ContainerRequest request, String ownId) {
    List<PublishedPort> wanted =
        PublishedPort.in(request.body().path("HostConfig").path("PortBindings"));
    List<FixedAddress> addresses =
        FixedAddress.in(request.body().at("/NetworkingConfig/EndpointsConfig"));
    List<Obstacle> obstacles = new ArrayList<>();
    for (Container other :
        wanted.isEmpty() && addresses.isEmpty()
            ? context.inventory().container(request.name()).stream().toList()
            : context.inventory().containers()) {
      if (other.id().equals(ownId) || members.isLeftover(other)) {
        continue;
      }
      if (other.name().equals(request.name())) {
        obstacles.add(obstacle(service, Need.NAME, "The name " + request.name(), other));
      }
      if (!wanted.isEmpty() && other.running()) {
        List<PublishedPort> held = PublishedPort.in(other.publishedPorts());
        wanted.stream()
            .filter(port -> held.stream().anyMatch(port::collidesWith))
            .forEach(port -> obstacles.add(obstacle(service, Need.PORT, "Port " + port, other)));
      }
      heldAddresses(addresses, other)
          .forEach(address ->
              obstacles.add(obstacle(service, Need.ADDRESS, "Address " + address, other)));
    }
    return obstacles;
  }

  /** A sibling's address counts only when fixed: a sync moves one that the engine chose. */
  private List<String> heldAddresses(List<FixedAddress> wanted, Container other) {
    if (wanted.isEmpty() || !other.running()) {
      return List.of();
    }
    List<FixedAddress> own = FixedAddress.in(other.endpoints());
    return wanted.stream()
        .filter(address ->
            (members.owns(other) && !members.isOrphan(other))
                ? own.contains(address)
                : address.isHeldBy(other))
        .map(FixedAddress::address)
        .toList();
  }

  /** Stopping one that was started with --rm would delete it. */
  private boolean isStray(Container container) {
    return context.projects().projectOf(container).isEmpty()
        && Manager.of(container, context.projects()).isEmpty()
        && !container.hasLabel(DriftlineLabels.HELPER)
        && !container.hostConfig().path("AutoRemove").asBoolean();
  }

  private Obstacle obstacle(DesiredService service, Need need, String what, Container holder) {
    String field = need.field;
    boolean stray = isStray(holder);
    String resolution =
        members.isOrphan(holder)
            ? "It is an orphan of this stack: sync with pruning to remove it."
            : (stray ? "A sync can stop and rename it, and never deletes it." : need.resolution);
    String message =
        what + " is held by " + Owners.describe(holder, context.projects()) + ". " + resolution;
    Origin origin = context.origin("services", service.name(), field);
    Finding finding =
        Finding.drift(Kind.OWNERSHIP, Remedy.MANUAL, message)
            .forService(service.name())
            .onField(field, null, null)
            .at(origin != null ? origin : context.origin("services", service.name()));
    return new Obstacle(
        service.name(),
        finding.until(stray ? Consent.STRAY : null),
        need != Need.NAME,
        stray || members.owns(holder) ? holder : null);
  }
}
