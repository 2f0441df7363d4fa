package dev.driftline.fleet;

import dev.driftline.fleet.Visit.Verdict;
import dev.driftline.live.Inventory;
import dev.driftline.live.LiveHost;
import dev.driftline.model.Json;
import dev.driftline.report.NodeReport;
import dev.driftline.report.StackId;
import dev.driftline.report.StackReport;
import dev.driftline.secrets.ReportMasking;
import dev.driftline.secrets.SecretNames;
import dev.driftline.secrets.Secrets;
import dev.driftline.secrets.SwarmMasking;
import dev.driftline.swarm.check.LiveServices;
import dev.driftline.workspace.StackConfig;
import dev.driftline.workspace.Workspace;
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
  List<Visit> once(List<Visit> visits) {
    Set<List<String>> shown = new HashSet<>();
    List<Visit> narrowed = new ArrayList<>();
    for (Visit visit : visits) {
      String cluster = cluster(visit);
      if (cluster.isEmpty()) {
        narrowed.add(visit);
        continue;
      }
      List<Verdict> verdicts =
          visit.verdicts().stream()
              .filter(verdict ->
                  config(verdict)
                      .map(stack -> shown.add(List.of(cluster, stack.id().name(), stack.project())))
                      .orElse(true))
              .toList();
      List<StackReport> unmanaged =
          visit.unmanaged().stream()
              .filter(stack ->
                  stack.services().stream().allMatch(service -> service.swarm() == null)
                      || (!declaredElsewhere(stack.id().name(), cluster, visits)
                          && shown.add(List.of(cluster, stack.id().name()))))
              .toList();
      narrowed.add(visit.with(verdicts, unmanaged));
    }
    return narrowed;
  }

  /** A host that was not read may be another manager of this swarm. */
  private boolean declaredElsewhere(String namespace, String cluster, List<Visit> visits) {
    return swarmStacks()
        .filter(stack -> stack.project().equals(namespace))
        .anyMatch(stack ->
            visits.stream()
                .filter(visit -> visit.host().name().equals(stack.id().host()))
                .allMatch(visit -> cluster(visit).equals(cluster)));
  }

  private Optional<StackConfig> config(Verdict verdict) {
    return swarmStacks().filter(stack -> stack.id().equals(verdict.report().id())).findFirst();
  }

  private Stream<StackConfig> swarmStacks() {
    return workspace.stacks().stream().filter(stack -> stack.mode() == StackConfig.Mode.SWARM);
  }

  private static String cluster(Visit visit) {
    LiveHost state = visit.state();
    return state == null || !state.inventory().swarm().known()
        ? ""
        : Json.text(state.inventory().info().at("/Swarm/Cluster/ID"));
  }
}
