package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.Network;
import dev.driftline.base.Ignores;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.mode.compose.compare.ContainerComparer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One compose stack beside its host. Nothing in it is masked yet.
 *
 * @param locks claims by others, under which a sync changes nothing
 * @param trusted false when an unset variable would blank a live value
 */
public record StackAssessment(
    StackContext context,
    Members members,
    ContainerComparer comparer,
    List<ServiceAssessment> services,
    List<ResourceAssessment> resources,
    List<Obstacle> obstacles,
    List<Finding> locks,
    List<Finding> findings,
    boolean trusted) {

  public Optional<ServiceAssessment> service(String name) {
    return services.stream().filter(service -> service.name().equals(name)).findFirst();
  }

  /** The stack's networks that its files no longer declare. */
  public List<Network> orphanNetworks() {
    return new ResourceAssessor(context, members, Ignores.NONE).orphanNetworks();
  }

  public Set<String> finishedJobs() {
    return services.stream()
        .filter(ServiceAssessment::hasFinished)
        .map(ServiceAssessment::name)
        .collect(Collectors.toSet());
  }

  public StackReport report() {
    return new StackReporter(this, context).report();
  }
}
