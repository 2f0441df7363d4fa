package dev.driftline.check;

import dev.driftline.compare.ContainerComparer;
import dev.driftline.live.Container;
import dev.driftline.model.Origin;
import dev.driftline.report.Finding;
import dev.driftline.report.Kind;
import dev.driftline.report.Remedy;
import dev.driftline.translate.ContainerRequest;
import dev.driftline.translate.DesiredService;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the names and published ports that a service needs and another container holds. */
final class Contention {
  private final StackContext context;
  private final Members members;
  private final ContainerComparer comparer;

  Contention(StackContext context, Members members, ContainerComparer comparer) {
    this.context = context;
    this.members = members;
    this.comparer = comparer;
  }

  List<Obstacle> of(ServiceAssessment assessed) {
    DesiredService service = assessed.service();
    Set<Obstacle> obstacles = new LinkedHashSet<>();
    for (int number : assessed.absent()) {
      obstacles.addAll(of(service, service.requests().create(number, members), ""));
    }
    for (Replica replica : assessed.replicas()) {
      ContainerRequest request = service.requests().create(replica.number(), members);
      obstacles.addAll(
          of(
              service,
              comparer.replacement(service, request, replica.container()),
              replica.container().id()));
    }
    return List.copyOf(obstacles);
  }

  private List<Obstacle> of(DesiredService service, ContainerRequest request, String ownId) {
    List<PublishedPort> wanted =
        PublishedPort.in(request.body().path("HostConfig").path("PortBindings"));
    List<Obstacle> obstacles = new ArrayList<>();
    for (Container other : context.inventory().containers()) {
      if (other.id().equals(ownId) || members.isLeftover(other)) {
        continue;
      }
      if (other.name().equals(request.name())) {
        obstacles.add(
            obstacle(service, "container_name", "The name " + request.name(), other, false));
      }
      if (!wanted.isEmpty() && other.running()) {
        List<PublishedPort> held =
            PublishedPort.in(other.json().path("NetworkSettings").path("Ports"));
        wanted.stream()
            .filter(port -> held.stream().anyMatch(port::collidesWith))
            .forEach(
                port -> obstacles.add(obstacle(service, "ports", "Port " + port, other, true)));
      }
    }
    return obstacles;
  }

  private Obstacle obstacle(
      DesiredService service, String field, String what, Container holder, boolean stopsStart) {
    String wayOut =
        members.isOrphan(holder)
            ? "It is an orphan of this stack: sync with pruning to remove it."
            : (stopsStart
                ? "Stop that container, or publish another port."
                : "Rename or remove that container, or choose another container_name.");
    String message =
        what + " is held by " + Owners.describe(holder, context.projects()) + ". " + wayOut;
    Origin origin = context.origin("services", service.name(), field);
    Finding finding =
        Finding.drift(Kind.OWNERSHIP, Remedy.MANUAL, message)
            .forService(service.name())
            .onField(field, null, null)
            .at(origin != null ? origin : context.origin("services", service.name()));
    return new Obstacle(service.name(), finding, stopsStart, members.owns(holder) ? holder : null);
  }
}
