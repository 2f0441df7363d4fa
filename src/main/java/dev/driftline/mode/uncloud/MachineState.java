package dev.driftline.mode.uncloud;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.drift.check.ContainerHealth;
import dev.driftline.drift.check.FieldFindings;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.drift.check.Undeclared;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One machine's share of a stack: its containers there, each beside its service. */
public final class MachineState {
  private final UncloudProject stack;
  private final Map<String, List<ContainerReport>> containers = new HashMap<>();
  private final Map<String, List<FieldComparison>> described = new HashMap<>();
  private final Set<Finding> findings = new LinkedHashSet<>();

  public MachineState(UncloudProject stack, LiveHost host) {
    this.stack = stack;
    UncloudFields fields = new UncloudFields(stack, host);
    for (UncloudService service : stack.services()) {
      described.put(service.name(), fields.describe(service));
      containers.put(
          service.name(),
          machine().containers(service.name()).stream()
              .map(container -> judge(service, container, fields.compare(service, container)))
              .toList());
    }
  }

  public UncloudProject stack() {
    return stack;
  }

  Machine machine() {
    return stack.machine();
  }

  List<ContainerReport> containers(String service) {
    return containers.getOrDefault(service, List.of());
  }

  List<FieldComparison> described(String service) {
    return described.getOrDefault(service, List.of());
  }

  /** Those that need no look at another machine. */
  Set<Finding> findings() {
    return findings;
  }

  private ContainerReport judge(
      UncloudService service, Container container, List<FieldComparison> fields) {
    ContainerHealth health = ContainerHealth.of(container, Lifetime.SERVICE, machine().inventory());
    List<Finding> own = new ArrayList<>();
    fields.forEach(field -> FieldFindings.liftable(field).ifPresent(own::add));
    if (!container.running() || container.status().equals("paused")) {
      own.add(
          Finding.drift(
              Kind.STOPPED,
              Remedy.RECREATE,
              container.name() + " is not running (" + health.status() + ")."));
    }
    if (health.problem() != null) {
      own.add(Finding.warning(Kind.HEALTH, health.problem()));
    }
    own.forEach(finding -> findings.add(finding.forService(service.name())));
    return Undeclared.container(
        container,
        own.stream().anyMatch(Finding::isDrift) ? SyncState.DRIFTED : SyncState.IN_SYNC,
        health,
        new Owner("Uncloud", "label " + Machine.SERVICE_LABEL, false),
        fields);
  }
}
