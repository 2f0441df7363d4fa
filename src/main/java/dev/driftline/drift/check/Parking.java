package dev.driftline.drift.check;

import dev.driftline.base.Shown;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The verdict on a parked stack, in either mode: what runs is drift, and what does not is in sync.
 * Other differences wait until it runs again.
 *
 * @param running the names of the services that run, or are about to
 */
public record Parking(Set<String> running) {
  public StackReport of(StackReport stack) {
    if (stack.sync() == SyncState.UNKNOWN) {
      return stack;
    }
    List<Finding> findings = new ArrayList<>();
    for (String service : new TreeSet<>(running)) {
      findings.add(
          Finding.drift(
                  Kind.CHANGED,
                  Remedy.STOP,
                  "Service " + service + " runs, although the stack is parked.")
              .forService(service)
              .onField("state", Shown.of("stopped"), Shown.of("running")));
    }
    stack.findings().stream()
        .flatMap(finding -> whileParked(finding).stream())
        .forEach(findings::add);
    findings.add(
        Finding.note(Kind.STOPPED, "The stack is parked: its workspace says state: stopped."));
    List<ServiceReport> services = stack.services().stream().map(this::service).toList();
    return new StackReport(
        stack.id(),
        stack.source(),
        findings.stream().anyMatch(Finding::isDrift) ? SyncState.DRIFTED : SyncState.IN_SYNC,
        services.stream()
            .filter(service -> running.contains(service.name()))
            .map(ServiceReport::health)
            .reduce(Health::worse)
            .orElse(Health.STOPPED),
        findings,
        services,
        stack.resources().stream()
            .map(each -> each.with(SyncState.IN_SYNC, waiting(each.fields())))
            .toList());
  }

  private Optional<Finding> whileParked(Finding finding) {
    if (finding.kind() == Kind.ORPHAN && !FieldComparison.isFileContent(finding.field())) {
      return Optional.of(finding);
    }
    if (!finding.isDrift()) {
      boolean ofTheIdle =
          (finding.kind() == Kind.HEALTH || finding.kind() == Kind.PLACEMENT)
              && finding.service() != null
              && !running.contains(finding.service());
      return ofTheIdle ? Optional.empty() : Optional.of(finding);
    }
    return finding.kind() == Kind.OWNERSHIP
        ? Optional.of(
            Finding.warning(Kind.OWNERSHIP, finding.message())
                .forService(finding.service())
                .at(finding.origin())
                .until(finding.liftedBy()))
        : Optional.empty();
  }

  private ServiceReport service(ServiceReport service) {
    if (service.sync() == SyncState.UNMANAGED) {
      return service;
    }
    boolean runs = running.contains(service.name());
    SyncState sync = runs ? SyncState.DRIFTED : SyncState.IN_SYNC;
    return new ServiceReport(
        service.name(),
        sync,
        runs ? service.health() : Health.STOPPED,
        service.desiredImage(),
        0,
        service.origin(),
        service.containers().stream()
            .map(each ->
                new ContainerReport(
                    each.id(),
                    each.name(),
                    each.status(),
                    each.image(),
                    each.imageId(),
                    sync,
                    runs ? each.health() : Health.STOPPED,
                    each.owner(),
                    waiting(each.fields()),
                    each.ports()))
            .toList(),
        waiting(service.fields()),
        service.swarm());
  }

  private static List<FieldComparison> waiting(List<FieldComparison> fields) {
    return fields.stream()
        .map(field ->
            field.differs()
                ? field.ignored().withNote("This waits until the stack runs again.")
                : field)
        .toList();
  }
}
