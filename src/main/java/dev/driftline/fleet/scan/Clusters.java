package dev.driftline.fleet.scan;

import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.mode.Modes;
import dev.driftline.mode.api.Assessment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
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
   * The scans that were asked for. A stack still waiting for a machine is left out, and for a sync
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
    Iterator<Assessment> anew =
        found
            .getFirst()
            .mode()
            .together(found.stream().map(HostScan.Verdict::assessment).toList())
            .iterator();
    return found.stream()
        .map(verdict ->
            HostScan.Verdict.of(anew.next(), verdict.source(), names).with(verdict.crossChecks()));
  }

  private static Map<String, List<StackConfig>> stacksOf(Workspace workspace) {
    return workspace.stacks().stream()
        .filter(stack -> Modes.of(stack).spansHosts())
        .collect(
            Collectors.groupingBy(
                stack -> stack.id().name(), LinkedHashMap::new, Collectors.toList()));
  }
}
