package dev.driftline.fleet.scan;

import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.swarm.NodeReport;
import dev.driftline.drift.secrets.ReportMasking;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.drift.secrets.SwarmMasking;
import dev.driftline.fleet.scan.HostScan.Verdict;
import dev.driftline.mode.Modes;
import dev.driftline.mode.swarm.check.LiveServices;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a fleet does about swarms beyond their declared stacks. A swarm is one place, however many
 * of its managers are hosts.
 */
record Swarms(Workspace workspace, SecretNames names) {

  /** The stacks in a manager's swarm that are not declared on that host; masked. */
  List<StackReport> unmanaged(String host, Inventory inventory, List<StackReport> projects) {
    Set<String> declared =
        swarmStacks()
            .filter(stack -> stack.id().host().equals(host))
            .map(StackConfig::project)
            .collect(Collectors.toSet());
    Set<String> taken =
        Stream.concat(
                workspace.stacks().stream()
                    .map(StackConfig::id)
                    .filter(id -> id.host().equals(host)),
                projects.stream().map(StackReport::id))
            .map(StackId::name)
            .collect(Collectors.toSet());
    LiveServices running = new LiveServices(inventory);
    List<StackReport> reports = new ArrayList<>(projects);
    for (String namespace : running.namespaces()) {
      if (!declared.contains(namespace)) {
        Secrets secrets = new Secrets(names);
        running.of(namespace).forEach(service -> SwarmMasking.teach(secrets, service));
        reports.add(new ReportMasking(secrets).stack(running.unmanaged(namespace, host, taken)));
      }
    }
    return reports;
  }

  List<NodeReport> nodes(Inventory inventory) {
    ReportMasking masking = new ReportMasking(new Secrets(names));
    return new LiveServices(inventory).nodes().stream().map(masking::node).toList();
  }

  /** Leaves each swarm's stacks to the first of its managers that has them. */
  List<HostScan> once(List<HostScan> scans) {
    Set<List<String>> shown = new HashSet<>();
    List<HostScan> narrowed = new ArrayList<>();
    for (HostScan scan : scans) {
      String cluster = cluster(scan);
      if (cluster.isEmpty()) {
        narrowed.add(scan);
        continue;
      }
      List<Verdict> verdicts =
          scan.verdicts().stream()
              .filter(verdict ->
                  config(verdict)
                      .map(stack -> shown.add(List.of(cluster, stack.id().name(), stack.project())))
                      .orElse(true))
              .toList();
      List<StackReport> unmanaged =
          scan.unmanaged().stream()
              .filter(stack ->
                  stack.services().stream().allMatch(service -> service.swarm() == null)
                      || (!declaredElsewhere(stack.id().name(), cluster, scans)
                          && shown.add(List.of(cluster, stack.id().name()))))
              .toList();
      narrowed.add(scan.with(verdicts, unmanaged));
    }
    return narrowed;
  }

  /** A host that was not read may be another manager of this swarm. */
  private boolean declaredElsewhere(String namespace, String cluster, List<HostScan> scans) {
    return swarmStacks()
        .filter(stack -> stack.project().equals(namespace))
        .anyMatch(stack ->
            scans.stream()
                .filter(scan -> scan.host().name().equals(stack.id().host()))
                .allMatch(scan -> cluster(scan).equals(cluster)));
  }

  private Optional<StackConfig> config(Verdict verdict) {
    return swarmStacks().filter(stack -> stack.id().equals(verdict.report().id())).findFirst();
  }

  private Stream<StackConfig> swarmStacks() {
    return workspace.stacks().stream().filter(stack -> Modes.of(stack).schedulesTasks());
  }

  private static String cluster(HostScan scan) {
    LiveHost state = scan.state();
    return state == null || !state.inventory().swarm().known()
        ? ""
        : Json.text(state.inventory().info().at("/Swarm/Cluster/ID"));
  }
}
