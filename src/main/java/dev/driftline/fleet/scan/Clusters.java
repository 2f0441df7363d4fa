package dev.driftline.fleet.scan;

import dev.driftline.base.Origin;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.secrets.ReportMasking;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.mode.api.UnknownAssessment;
import dev.driftline.mode.uncloud.ClusterStack;
import dev.driftline.mode.uncloud.MachineState;
import dev.driftline.mode.uncloud.UncloudProject;
import dev.driftline.mode.uncloud.UncloudResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The step across hosts: an Uncloud stack is judged only once all its machines have been read. */
public final class Clusters {
  private final Map<String, List<StackConfig>> stacks;
  private final List<String> asked;
  private final SecretNames names;
  private final Swarms swarms;

  Clusters(Selection selection, SecretNames names) {
    this.asked = selection.hosts();
    this.names = names;
    this.swarms = new Swarms(selection.workspace(), names);
    this.stacks = stacksOf(selection.workspace());
    stacks
        .keySet()
        .retainAll(
            asked.stream()
                .flatMap(host -> selection.stacksOn(host).stream())
                .map(stack -> stack.id().name())
                .collect(Collectors.toSet()));
  }

  /** The hosts of each cluster. Stacks that share a machine are in one. */
  public static List<Set<String>> of(Workspace workspace) {
    List<Set<String>> clusters = new ArrayList<>();
    for (List<StackConfig> stack : stacksOf(workspace).values()) {
      Set<String> hosts =
          stack.stream()
              .map(each -> each.id().host())
              .collect(Collectors.toCollection(TreeSet::new));
      clusters.removeIf(other ->
          !Collections.disjoint(other, hosts) && (hosts.addAll(other) || hosts.containsAll(other)));
      clusters.add(hosts);
    }
    return clusters;
  }

  /** Those that were asked about, and the other machines of their stacks. */
  List<String> hosts() {
    return Stream.concat(
            asked.stream(),
            stacks.values().stream().flatMap(List::stream).map(stack -> stack.id().host()))
        .distinct()
        .toList();
  }

  /**
   * The visits that were asked for. A stack still waiting for a machine is left out, and for a sync
   * each is under its first machine alone, as one deploy serves them all.
   */
  List<HostScan> settle(List<HostScan> read, boolean forSync) {
    List<HostScan> scans = swarms.once(read);
    if (stacks.isEmpty()) {
      return scans;
    }
    Map<StackId, HostScan.Verdict> verdicts = new HashMap<>();
    scans.forEach(
        scan -> scan.verdicts().forEach(verdict -> verdicts.put(verdict.report().id(), verdict)));
    for (List<StackConfig> machines : stacks.values()) {
      List<HostScan.Verdict> found =
          machines.stream()
              .flatMap(machine -> Stream.ofNullable(verdicts.remove(machine.id())))
              .toList();
      if (found.size() == machines.size()) {
        together(found)
            .filter(verdict -> asked.contains(verdict.report().id().host()))
            .limit(forSync ? 1 : found.size())
            .forEach(verdict -> verdicts.put(verdict.report().id(), verdict));
      }
    }
    return scans.stream()
        .filter(scan -> asked.contains(scan.host().name()))
        .map(scan ->
            scan.with(
                scan.verdicts().stream()
                    .flatMap(verdict -> Stream.ofNullable(verdicts.get(verdict.report().id())))
                    .toList(),
                scan.unmanaged()))
        .toList();
  }

  private Stream<HostScan.Verdict> together(List<HostScan.Verdict> found) {
    List<MachineState> shares = new ArrayList<>();
    for (HostScan.Verdict verdict : found) {
      if (!(verdict.assessment() instanceof UncloudResult alone)) {
        return found.stream().map(each -> unknown(each, verdict.report().findings().getFirst()));
      }
      shares.add(alone.share());
    }
    UncloudProject first = shares.getFirst().stack();
    if (shares.stream()
        .anyMatch(share -> !share.stack().project().model().equals(first.project().model()))) {
      Origin origin = first.config().origin();
      Finding cause =
          Finding.warning(
                  Kind.SOURCE,
                  origin
                      + ": overrides give the machines different files, but Uncloud deploys one project to all.")
              .at(origin);
      return found.stream().map(each -> unknown(each, cause));
    }
    ClusterStack stack =
        new ClusterStack(shares, ((UncloudResult) found.getFirst().assessment()).stack().uc());
    return found.stream()
        .map(verdict -> {
          UncloudResult alone = (UncloudResult) verdict.assessment();
          return HostScan.Verdict.of(
                  new UncloudResult(stack, alone.share(), shares, alone.whole()),
                  verdict.source(),
                  names)
              .with(verdict.remarks());
        });
  }

  /** What runs on this machine is known, but not whether it should. */
  private HostScan.Verdict unknown(HostScan.Verdict verdict, Finding cause) {
    if (!(verdict.assessment() instanceof UncloudResult alone)) {
      return verdict;
    }
    StackReport local = alone.report();
    List<ServiceReport> services =
        local.services().stream()
            .filter(service -> !service.containers().isEmpty())
            .map(service ->
                new ServiceReport(
                    service.name(),
                    SyncState.UNKNOWN,
                    service.health(),
                    service.desiredImage(),
                    service.containers().size(),
                    service.origin(),
                    service.containers(),
                    service.fields()))
            .toList();
    StackReport report =
        new StackReport(
            local.id(),
            local.source(),
            SyncState.UNKNOWN,
            Health.UNKNOWN,
            List.of(cause),
            services,
            List.of());
    alone.teach(verdict.secrets());
    UncloudProject stack = alone.share().stack();
    return new HostScan.Verdict(
        new UnknownAssessment(report, stack.config(), stack.containers().toList()),
        verdict.source(),
        verdict.secrets(),
        new ReportMasking(verdict.secrets()).stack(report),
        verdict.remarks());
  }

  private static Map<String, List<StackConfig>> stacksOf(Workspace workspace) {
    return workspace.stacks().stream()
        .filter(stack -> stack.mode() == StackConfig.Mode.UNCLOUD)
        .collect(
            Collectors.groupingBy(
                stack -> stack.id().name(), LinkedHashMap::new, Collectors.toList()));
  }
}
