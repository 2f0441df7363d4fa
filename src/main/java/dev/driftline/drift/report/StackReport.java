package dev.driftline.drift.report;

import dev.driftline.base.Lists;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.swarm.PlacementReport;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one stack on one host.
 *
 * @param source where its files come from; null when no stack declares it
 * @param details its commit, and what else its source has to say
 * @param findings all of them, those about single services included
 */
public record StackReport(
    StackId id,
    @Nullable String source,
    SyncState sync,
    Health health,
    List<Finding> findings,
    List<ServiceReport> services,
    List<ResourceReport> resources,
    SourceReport details) {

  /** Before its source has had its say. */
  public StackReport(
      StackId id,
      @Nullable String source,
      SyncState sync,
      Health health,
      List<Finding> findings,
      List<ServiceReport> services,
      List<ResourceReport> resources) {
    this(id, source, sync, health, findings, services, resources, SourceReport.NONE);
  }

  public List<Finding> findingsOf(String service) {
    return findings.stream().filter(finding -> service.equals(finding.service())).toList();
  }

  /** Whether its health is "stopped" although some of its containers run. */
  public boolean partlyUp() {
    return health == Health.STOPPED
        && services.stream()
            .flatMap(service -> service.containers().stream())
            .anyMatch(ContainerReport::running);
  }

  /** Whether it differs from its files because it was rolled back, which a sync would undo. */
  public boolean rolledBack() {
    return sync == SyncState.DRIFTED
        && findings.stream().anyMatch(finding -> finding.kind() == Kind.ROLLBACK);
  }

  /** The fields that differ and are on hold, as {@code service.field}. */
  public List<String> held() {
    return named(FieldComparison.Verdict.HELD);
  }

  /** Likewise, those that differ and are ignored. */
  public List<String> ignored() {
    return named(FieldComparison.Verdict.IGNORED);
  }

  private List<String> named(FieldComparison.Verdict verdict) {
    Stream<String> ofServices =
        services.stream()
            .flatMap(service ->
                Stream.concat(
                        service.fields().stream(),
                        service.containers().stream()
                            .flatMap(container -> container.fields().stream()))
                    .filter(field -> field.verdict() == verdict)
                    .map(field -> service.name() + "." + field.field()));
    return Stream.concat(
            ofServices,
            resources.stream()
                .flatMap(resource -> resource.fields().stream())
                .filter(field -> field.verdict() == verdict)
                .map(FieldComparison::field))
        .distinct()
        .toList();
  }

  /** With these placements, by service, in place of its own. */
  public StackReport placed(Map<String, PlacementReport> placements) {
    List<ServiceReport> placed =
        services.stream()
            .map(service -> {
              PlacementReport placement = placements.get(service.name());
              return placement == null || service.swarm() == null
                  ? service
                  : service.inSwarm(service.swarm().placed(placement));
            })
            .toList();
    return new StackReport(id, source, sync, health, findings, placed, resources, details);
  }

  public StackReport with(SourceReport other) {
    return other.equals(details)
        ? this
        : new StackReport(id, source, sync, health, findings, services, resources, other);
  }

  public StackReport plus(List<Finding> more) {
    if (more.isEmpty()) {
      return this;
    }
    List<Finding> all = Lists.concat(findings, more);
    return new StackReport(id, source, sync, health, all, services, resources, details);
  }
}
