package dev.driftline.fleet;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Execs;
import dev.driftline.actual.files.HelperShell;
import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.Shown;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.drift.survey.DnsReport;
import dev.driftline.drift.survey.GpuMap;
import dev.driftline.drift.survey.GpuReport;
import dev.driftline.drift.survey.NameRow;
import dev.driftline.drift.survey.NetworkNames;
import dev.driftline.drift.survey.ProbeResult;
import dev.driftline.drift.survey.StackFinding;
import dev.driftline.feature.dns.Directory;
import dev.driftline.feature.dns.InternalNames;
import dev.driftline.feature.dns.NameTable;
import dev.driftline.feature.dns.Probe;
import dev.driftline.feature.dns.Viewpoint;
import dev.driftline.feature.gpu.GpuCheck;
import dev.driftline.feature.gpu.Gpus;
import dev.driftline.feature.gpu.NvidiaSmi;
import dev.driftline.fleet.scan.Clusters;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.usage.Usage;
import dev.driftline.mode.api.Declared;
import dev.driftline.mode.uncloud.Machine;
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
import java.util.stream.Stream;

/** Answers a survey's questions from scans of the hosts. */
record FleetSurvey(
    Workspace workspace,
    Function<Set<String>, List<HostScan>> scans,
    Function<String, Optional<Host.Live>> live,
    Usage usage,
    SecretNames secretNames)
    implements Survey {
  private static final Duration CHECK_LIMIT = Duration.ofSeconds(20);

  @Override
  public DnsReport names(Set<String> hosts) {
    List<HostScan> all = scans.apply(withClusters(hosts));
    List<HostScan> asked =
        all.stream().filter(scan -> hosts.isEmpty() || hosts.contains(scan.host().name())).toList();
    List<NetworkNames> networks = new ArrayList<>(table(asked).networks());
    networks.replaceAll(network ->
        network.withNames(network.names().stream().map(row -> masked(row, all)).toList()));
    networks.addAll(internal(all));
    return new DnsReport(
        all.stream().map(HostScan::host).toList(), networks, findings(asked, Kind.DNS));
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
    List<HostScan> read = scans.apply(onOverlay ? Set.of() : withClusters(Set.of(from.host())));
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
    try (HelperShell bash = HelperShell.inNetworkOf(engine, attached.id())) {
      return new Probe(names.isEmpty() ? viewpoint.names() : names, resolvConf)
          .run(bash::run, viewpoint);
    }
  }

  @Override
  public GpuReport gpus(Set<String> hosts, boolean check) {
    List<HostScan> read = scans.apply(hosts);
    List<GpuMap> maps = new ArrayList<>();
    List<StackFinding> findings = new ArrayList<>();
    Map<String, GpuMap> nodes = new LinkedHashMap<>();
    Set<String> readNodes = new HashSet<>();
    for (HostScan scan : read) {
      LiveHost host = scan.state();
      if (host != null) {
        Projects projects = new Projects(host);
        Gpus reported = new Gpus(host, projects, Map.of());
        Gpus gpus =
            check
                ? new Gpus(
                    host,
                    projects,
                    checks(host(scan.host().name()).engine(), host, reported.nvidiaHolders()))
                : reported;
        GpuCheck judge = new GpuCheck(gpus);
        maps.add(gpus.map(scan.host().name(), declared(scan)));
        declared(scan)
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
    return new GpuReport(read.stream().map(HostScan::host).toList(), maps, findings);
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

  private List<NetworkNames> internal(List<HostScan> read) {
    List<NetworkNames> clusters = new ArrayList<>();
    for (Set<String> hosts : Clusters.of(workspace)) {
      List<Machine> machines = new ArrayList<>();
      List<Declared> stacks = new ArrayList<>();
      List<String> unread = new ArrayList<>(hosts);
      for (HostScan scan : read) {
        LiveHost state = scan.state();
        if (state != null && unread.remove(scan.host().name())) {
          machines.add(new Machine(scan.host().name(), state.inventory()));
          stacks.addAll(declared(scan));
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

  private static NameRow masked(NameRow row, List<HostScan> read) {
    boolean secret =
        (row.type() == NameRow.Type.HOSTNAME || row.type() == NameRow.Type.ALIAS)
            && read.stream()
                .flatMap(scan -> scan.verdicts().stream())
                .anyMatch(verdict -> verdict.secrets().isInNetworkName(row.name()));
    return secret
        ? new NameRow(Shown.MASK, null, row.type(), row.state(), row.promisedTo(), row.holders())
        : row;
  }

  private static NameTable table(List<HostScan> read) {
    NameTable table = new NameTable();
    for (HostScan scan : read) {
      LiveHost state = scan.state();
      if (state != null) {
        table.add(
            new Directory(scan.host().name(), state.inventory(), new Projects(state)),
            declared(scan));
      }
    }
    return table;
  }

  private static List<Declared> declared(HostScan scan) {
    return scan.verdicts().stream()
        .flatMap(verdict -> Stream.ofNullable(verdict.crossChecks().declared()))
        .toList();
  }

  private static List<StackFinding> findings(List<HostScan> read, Kind kind) {
    return read.stream()
        .flatMap(HostScan::reports)
        .flatMap(stack ->
            stack.findings().stream()
                .filter(finding -> finding.kind() == kind)
                .map(finding -> new StackFinding(stack.id(), finding)))
        .toList();
  }
}
