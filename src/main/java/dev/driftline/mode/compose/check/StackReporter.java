package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Labelled;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.Owners;
import dev.driftline.drift.check.Undeclared;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Rolls an assessment up into a report, in which a parent shows its worst child. */
record StackReporter(StackAssessment stack, StackContext context) {

  StackReport report() {
    List<ServiceReport> services =
        new ArrayList<>(stack.services().stream().map(this::service).toList());
    Health health =
        services.stream().map(ServiceReport::health).reduce(Health.HEALTHY, Health::worse);
    services.sort(Comparator.comparing(ServiceReport::name));
    Undeclared undeclared = new Undeclared(context.host(), context.projects());
    services.addAll(
        undeclared.services(stack.members().orphans(), context.project(), SyncState.UNMANAGED));
    services.addAll(undeclared.services(stack.members().fromElsewhere(), "", SyncState.UNMANAGED));
    List<ResourceReport> resources = stack.resources().stream().map(this::resource).toList();
    StackConfig config = context.config();
    return new StackReport(
        config.id(),
        config.folder().toString(),
        sync(),
        health,
        stack.findings(),
        services,
        resources);
  }

  private SyncState sync() {
    if (!stack.trusted()) {
      return SyncState.UNKNOWN;
    }
    if (stack.findings().stream().noneMatch(Finding::isDrift)) {
      return SyncState.IN_SYNC;
    }
    return context.projects().members(context.project()).isEmpty()
        ? SyncState.MISSING
        : SyncState.DRIFTED;
  }

  private ServiceReport service(ServiceAssessment service) {
    List<ContainerReport> containers = new ArrayList<>();
    service
        .replicas()
        .forEach(replica ->
            containers.add(container(replica, replica.inSync() && service.staleBuild() == null)));
    service.surplus().forEach(replica -> containers.add(container(replica, false)));
    List<FieldComparison> fields =
        service.all().stream()
            .max(Comparator.comparingLong(Replica::differences))
            .map(Replica::allFields)
            .orElseGet(() -> stack.comparer().describe(service.service()));
    boolean missing = containers.isEmpty() && !service.absent().isEmpty();
    boolean drifted =
        stack.findings().stream()
            .anyMatch(finding -> finding.isDrift() && service.name().equals(finding.service()));
    SyncState sync =
        missing ? SyncState.MISSING : (drifted ? SyncState.DRIFTED : SyncState.IN_SYNC);
    Health health =
        service.replicas().stream()
            .map(replica -> replica.health().health())
            .reduce(missing ? Health.STOPPED : Health.HEALTHY, Health::worse);
    DesiredService desired = service.service();
    return new ServiceReport(
        service.name(),
        trusted(sync),
        health,
        desired.image(),
        desired.replicas(),
        context.origin("services", service.name()),
        containers,
        fields);
  }

  private ContainerReport container(Replica replica, boolean inSync) {
    Container container = replica.container();
    Owner owner = Owners.ofContainer(container, context.projects(), context.project());
    if (context.config().takeOver() && stack.locks().isEmpty()) {
      owner = new Owner(owner.name(), owner.evidence(), false);
    }
    SyncState sync = trusted(inSync ? SyncState.IN_SYNC : SyncState.DRIFTED);
    return Undeclared.container(container, sync, replica.health(), owner, replica.allFields());
  }

  private ResourceReport resource(ResourceAssessment resource) {
    Labelled live = resource.live();
    boolean drifted = resource.findings().stream().anyMatch(Finding::isDrift);
    SyncState sync =
        !drifted ? SyncState.IN_SYNC : (live == null ? SyncState.MISSING : SyncState.DRIFTED);
    Owner owner = live == null ? null : Owners.ofResource(live, context.project());
    return new ResourceReport(
        resource.type(), resource.desired().name(), trusted(sync), owner, resource.fields());
  }

  private SyncState trusted(SyncState sync) {
    return stack.trusted() ? sync : SyncState.UNKNOWN;
  }
}
