package dev.driftline.fleet;

import dev.driftline.check.Declared;
import dev.driftline.check.Projects;
import dev.driftline.dns.Directory;
import dev.driftline.dns.NameTable;
import dev.driftline.dns.Probe;
import dev.driftline.dns.Viewpoint;
import dev.driftline.engine.Engine;
import dev.driftline.engine.EngineException;
import dev.driftline.engine.Execs;
import dev.driftline.engine.HostReader;
import dev.driftline.engine.OneShot;
import dev.driftline.gpu.GpuCheck;
import dev.driftline.gpu.Gpus;
import dev.driftline.gpu.NvidiaSmi;
import dev.driftline.live.Container;
import dev.driftline.live.FileKey;
import dev.driftline.live.Inventory;
import dev.driftline.live.LiveFile;
import dev.driftline.live.LiveHost;
import dev.driftline.model.DriftlineException;
import dev.driftline.model.Json;
import dev.driftline.model.Shown;
import dev.driftline.report.DnsReport;
import dev.driftline.report.GpuMap;
import dev.driftline.report.GpuReport;
import dev.driftline.report.Kind;
import dev.driftline.report.NameRow;
import dev.driftline.report.NetworkNames;
import dev.driftline.report.ProbeResult;
import dev.driftline.report.StackFinding;
import dev.driftline.secrets.SecretNames;
import dev.driftline.secrets.Secrets;
import dev.driftline.uncloud.InternalNames;
import dev.driftline.uncloud.Machine;
import dev.driftline.workspace.Workspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Answers a survey's questions from visits to the hosts. */
record FleetSurvey(
    Workspace workspace,
    Function<Set<String>, List<Visit>> visits,
    Function<String, Optional<Host.Live>> live,
    SecretNames secretNames)
    implements Survey {
  private static final Duration CHECK_LIMIT = Duration.ofSeconds(20);

  @Override
  public DnsReport names(Set<String> hosts) {
    List<Visit> all = visits.apply(withClusters(hosts));
    List<Visit> asked =
        all.stream()
            .filter(visit -> hosts.isEmpty() || hosts.contains(visit.host().name()))
            .toList();
    List<NetworkNames> networks = new ArrayList<>(table(asked).networks());
    networks.replaceAll(network ->
        network.withNames(network.names().stream().map(row -> masked(row, all)).toList()));
    networks.addAll(internal(all));
    return new DnsReport(
        all.stream().map(Visit::host).toList(), networks, findings(asked, Kind.DNS));
  }

  @Override
  public List<ProbeResult> probe(NetworkNames.Client from, List<String> names) {
    Engine engine = host(from.host()).engine();
    HostReader reader = host(from.host()).reader();
    Inventory inventory = reader.inventory();
    Container container =
        inventory
            .container(from.container())
            .filter(Container::running)
            .orElseThrow(() ->
                new DriftlineException(
                    from.container() + " is not running on " + from.host() + "."));
    boolean onOverlay =
        inventory.networks().stream()
            .anyMatch(network -> network.json().path("Driver").asText().equals("overlay"));
    List<Visit> read = visits.apply(onOverlay ? Set.of() : withClusters(Set.of(from.host())));
    // One that shares another's network has no endpoints of its own.
    Container attached =
        inventory
            .container(
                container.hostConfig().path("NetworkMode").asText().replaceFirst("^container:", ""))
            .filter(_ -> container.endpoints().isEmpty())
            .orElse(container);
    List<NameRow> internal =
        internal(read).stream()
            .filter(cluster ->
                cluster.hosts().contains(from.host()) && !Machine.serviceOf(attached).isEmpty())
            .flatMap(cluster -> cluster.names().stream())
            .toList();
    Viewpoint viewpoint = new Viewpoint(table(read), from.host(), attached, internal);
    FileKey key = new FileKey(container.id(), "/etc/resolv.conf");
    String resolvConf =
        reader.files(Set.of(key)).get(key) instanceof LiveFile.Present file ? file.bytes() : "";
    return (names.isEmpty() ? viewpoint.names() : names)
        .stream()
            .gather(Gatherers.windowFixed(Probe.MOST_NAMES))
            .map(some -> new Probe(some, resolvConf))
            .flatMap(probe ->
                probe
                    .results(
                        OneShot.run(
                            engine,
                            attached.id(),
                            probe.program(inventory),
                            probe.longestWait(),
                            Probe.RESULT_PATH),
                        viewpoint)
                    .stream())
            .toList();
  }

  @Override
  public GpuReport gpus(Set<String> hosts, boolean check) {
    List<Visit> read = visits.apply(hosts);
    List<GpuMap> maps = new ArrayList<>();
    List<StackFinding> findings = new ArrayList<>();
    Map<String, GpuMap> nodes = new LinkedHashMap<>();
    Set<String> readNodes = new HashSet<>();
    for (Visit visit : read) {
      LiveHost host = visit.state();
      if (host != null) {
        Projects projects = new Projects(host);
        Gpus reported = new Gpus(host, projects, Map.of());
        Gpus gpus =
            check
                ? new Gpus(
                    host,
                    projects,
                    checks(host(visit.host().name()).engine(), host, reported.nvidiaHolders()))
                : reported;
        GpuCheck judge = new GpuCheck(gpus);
        maps.add(gpus.map(visit.host().name(), declared(visit)));
        declared(visit)
            .forEach(stack ->
                judge
                    .findings(stack)
                    .forEach(finding -> findings.add(new StackFinding(stack.id(), finding))));
        nodes.putAll(gpus.swarmNodes());
        readNodes.add(host.inventory().info().at("/Swarm/NodeID").asText());
      }
    }
    nodes.keySet().removeAll(readNodes);
    maps.addAll(nodes.values());
    return new GpuReport(read.stream().map(Visit::host).toList(), maps, findings);
  }

  private Map<String, NvidiaSmi> checks(Engine engine, LiveHost host, List<String> containers) {
    Map<String, NvidiaSmi> checks = new HashMap<>();
    for (String id : containers) {
      Secrets secrets = new Secrets(secretNames);
      host.inventory().container(id).ifPresent(secrets::learn);
      List<String> output = new ArrayList<>();
      try {
        int exit =
            Execs.run(
                engine,
                id,
                Json.object().set("Cmd", Json.array(NvidiaSmi.COMMAND)),
                line -> output.add(secrets.text(line)),
                CHECK_LIMIT);
        checks.put(id, new NvidiaSmi(exit, output));
      } catch (EngineException e) {
        checks.put(id, NvidiaSmi.notRun(secrets.text(e.getMessage())));
      }
    }
    return checks;
  }

  private List<NetworkNames> internal(List<Visit> read) {
    List<NetworkNames> clusters = new ArrayList<>();
    for (Set<String> hosts : Clusters.of(workspace)) {
      List<Machine> machines = new ArrayList<>();
      List<Declared> stacks = new ArrayList<>();
      List<String> unread = new ArrayList<>(hosts);
      for (Visit visit : read) {
        LiveHost state = visit.state();
        if (state != null && unread.remove(visit.host().name())) {
          machines.add(new Machine(visit.host().name(), state.inventory()));
          stacks.addAll(declared(visit));
        }
      }
      if (!machines.isEmpty()) {
        clusters.add(new InternalNames(machines, unread, stacks).report());
      }
    }
    return clusters;
  }

  private Set<String> withClusters(Set<String> hosts) {
    Set<String> all = new HashSet<>(hosts);
    Clusters.of(workspace).stream()
        .filter(cluster -> !Collections.disjoint(cluster, hosts))
        .forEach(all::addAll);
    return all;
  }

  /** For running something on a host, which a read-only one forbids. */
  private Host.Live host(String host) {
    workspace.requireWritable(host);
    return live.apply(host)
        .orElseThrow(() ->
            new DriftlineException(
                "This fleet is a recording, so nothing can be run in its containers."));
  }

  private static NameRow masked(NameRow row, List<Visit> read) {
    boolean secret =
        (row.type() == NameRow.Type.HOSTNAME || row.type() == NameRow.Type.ALIAS)
            && read.stream()
                .flatMap(visit -> visit.verdicts().stream())
                .anyMatch(verdict -> verdict.secrets().isInNetworkName(row.name()));
    return secret
        ? new NameRow(Shown.MASK, null, row.type(), row.state(), row.promisedTo(), row.holders())
        : row;
  }

  private static NameTable table(List<Visit> read) {
    NameTable table = new NameTable();
    for (Visit visit : read) {
      LiveHost state = visit.state();
      if (state != null) {
        table.add(
            new Directory(visit.host().name(), state.inventory(), new Projects(state)),
            declared(visit));
      }
    }
    return table;
  }

  private static List<Declared> declared(Visit visit) {
    return visit.verdicts().stream()
        .flatMap(verdict -> Stream.ofNullable(verdict.remarks().declared()))
        .toList();
  }

  private static List<StackFinding> findings(List<Visit> read, Kind kind) {
    return read.stream()
        .flatMap(Visit::reports)
        .flatMap(stack ->
            stack.findings().stream()
                .filter(finding -> finding.kind() == kind)
                .map(finding -> new StackFinding(stack.id(), finding)))
        .toList();
  }
}
