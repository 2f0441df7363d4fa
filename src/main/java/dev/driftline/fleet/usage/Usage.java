package dev.driftline.fleet.usage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.EngineReads;
import dev.driftline.actual.engine.Parallel;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.usage.DiskUsage;
import dev.driftline.actual.usage.LogFiles;
import dev.driftline.actual.usage.Sample;
import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import dev.driftline.base.Lists;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.feature.usage.ContainerUsage;
import dev.driftline.feature.usage.DiskReport;
import dev.driftline.feature.usage.HostStacks;
import dev.driftline.feature.usage.Limits;
import dev.driftline.feature.usage.OpenPort;
import dev.driftline.fleet.scan.FleetScanner;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.scan.HostScanner;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.scan.Selection;
import dev.driftline.mode.Modes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** CPU, memory, ports and disk. Methods block, and read the hosts afresh. */
public record Usage(
    Workspace workspace,
    Map<String, Host> hosts,
    FleetScanner scans,
    HostScanner scanner,
    Computer computer) {
  /** For each host of the scope, with all that runs there. To measure the disk can take minutes. */
  public List<HostUsage> of(Scope scope, boolean withDisk) {
    Selection selection = new Selection(workspace, scope);
    List<HostScan> asked = scan(selection.hosts());
    selection.requireFound(asked.stream().flatMap(HostScan::reports).toList());
    List<HostScan> all = Lists.concat(asked, scan(otherManagers(asked)));
    return Parallel.map(asked, scan -> usage(scan, all, withDisk));
  }

  /** By container ID, without those that have been removed. It asks for nothing else. */
  public Map<String, Sample> sample(String host, Collection<String> containerIds) {
    EngineReads engine = host(host).activity();
    return Parallel.map(
            containerIds, id -> Sample.read(engine, id).map(sample -> Map.entry(id, sample)))
        .stream()
        .flatMap(Optional::stream)
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public Cleanup cleanup() {
    return new Cleanup(this);
  }

  Host host(String name) {
    return Objects.requireNonNull(hosts.get(name));
  }

  List<HostScan> scan(Collection<String> names) {
    return names.isEmpty()
        ? List.of()
        : scans.afresh(new Selection(workspace, new Scope(Set.of(), Set.copyOf(names), Set.of())));
  }

  /** Empty outside a swarm. */
  static String nodeId(LiveHost host) {
    return Json.text(host.inventory().info().at("/Swarm/NodeID"));
  }

  /** Only a manager knows what a node's tasks belong to. */
  private List<String> otherManagers(List<HostScan> read) {
    boolean inSwarm =
        read.stream()
            .flatMap(scan -> Stream.ofNullable(scan.state()))
            .anyMatch(state -> !nodeId(state).isEmpty());
    return workspace.stacks().stream()
        .filter(stack -> inSwarm && Modes.of(stack).schedulesTasks())
        .map(stack -> stack.id().host())
        .filter(name -> read.stream().noneMatch(scan -> scan.host().name().equals(name)))
        .toList();
  }

  private HostUsage usage(HostScan scan, List<HostScan> all, boolean withDisk) {
    LiveHost state = scan.state();
    if (state == null) {
      return HostUsage.unread(scan.host());
    }
    HostStacks stacks = stacks(scan, state, all);
    JsonNode info = state.inventory().info();
    Host host = host(scan.host().name());
    try {
      return new HostUsage(
          scan.host(),
          new Limits(info.path("NCPU").asInt(), info.path("MemTotal").asLong()),
          ContainerUsage.on(stacks),
          OpenPort.on(stacks),
          OpenPort.unlisted(stacks),
          withDisk
              ? DiskReport.of(
                  stacks,
                  DiskUsage.read(host.activity()),
                  logSizes(host, stacks.containers(), state.inventory()))
              : null);
    } catch (EngineException e) {
      HostReport read = scan.host();
      return HostUsage.unread(
          new HostReport(
              read.name(),
              read.address(),
              new Secrets(scanner.names()).text(e.getMessage()),
              read.engine(),
              read.warnings(),
              read.readAt()));
    }
  }

  private static HostStacks stacks(HostScan scan, LiveHost state, List<HostScan> all) {
    List<HostStacks.Stack> stacks = new ArrayList<>(stacks(scan));
    SwarmState swarm = SwarmState.NONE;
    for (HostScan other : all) {
      LiveHost manager = other.state();
      if (manager != null && manager.inventory().swarm().node(nodeId(state)).isPresent()) {
        swarm = manager.inventory().swarm();
        stacks(other).stream()
            .filter(stack ->
                stack.report().services().stream().anyMatch(service -> service.swarm() != null))
            .forEach(stacks::add);
      }
    }
    // Where two managers list one swarm stack, the one that declares it comes first.
    stacks.sort(Comparator.comparing(stack -> stack.report().source() == null));
    return new HostStacks(scan.host().name(), state, swarm, stacks);
  }

  private static List<HostStacks.Stack> stacks(HostScan scan) {
    return Stream.concat(
            scan.verdicts().stream()
                .map(verdict ->
                    new HostStacks.Stack(
                        verdict.report(),
                        verdict.source().read().config().project(),
                        verdict.crossChecks().declared())),
            scan.unmanaged().stream()
                .map(stack -> new HostStacks.Stack(stack, stack.id().name(), null)))
        .toList();
  }

  private static Map<String, Long> logSizes(
      Host host, List<Container> containers, Inventory inventory) {
    Map<String, String> ids = new HashMap<>();
    containers.forEach(
        each -> LogFiles.prefix(each, inventory).ifPresent(prefix -> ids.put(prefix, each.id())));
    Map<String, Long> byPrefix =
        host instanceof Host.Live live ? live.files().sizes(ids.keySet()) : Map.of();
    Map<String, Long> sizes = new HashMap<>();
    ids.forEach((prefix, id) ->
        Optional.ofNullable(byPrefix.get(prefix)).ifPresent(bytes -> sizes.put(id, bytes)));
    return sizes;
  }
}
