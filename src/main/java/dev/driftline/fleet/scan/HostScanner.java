package dev.driftline.fleet.scan;

import dev.driftline.actual.backup.DataProbe;
import dev.driftline.actual.backup.LiveDataProbe;
import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Computer;
import dev.driftline.base.Faults;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Json;
import dev.driftline.base.Log;
import dev.driftline.base.StackId;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.desired.git.GitSource;
import dev.driftline.desired.resolve.Sops;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.desired.stack.StackReader;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.check.Adopted;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.check.Undeclared;
import dev.driftline.drift.check.WorkingDirs;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.secrets.ReportMasking;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.fleet.scan.HostMemory.Recall;
import dev.driftline.fleet.scan.HostScan.Verdict;
import dev.driftline.mode.Modes;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.LoadedStack;
import dev.driftline.mode.api.ScannedHost;
import dev.driftline.mode.api.UnknownAssessment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one host and judges its stacks. It takes the inventory, resolves each stack against it, and
 * then makes the reads that the stacks call for. A stack's fault stays within that stack.
 */
public final class HostScanner {
  private final Workspace workspace;
  private final SourceFiles files;
  private final BiConsumer<String, HostFile> seenOnHost;
  private final Computer computer;
  private final Sops sops;
  private final SecretNames names;
  private final Map<HostAddress, List<StackConfig>> byAddress;

  /** By host, what the last look for projects found. */
  private final Map<String, List<StackConfig>> discovered;

  public HostScanner(Workspace workspace, SourceFiles files, Computer computer) {
    this(
        workspace,
        files,
        (_, _) -> {},
        computer,
        new Sops(computer),
        new SecretNames(workspace.secretPatterns()),
        workspace.stacks().stream()
            .collect(
                Collectors.groupingBy(
                    stack -> Objects.requireNonNull(workspace.hosts().get(stack.id().host())))),
        new ConcurrentHashMap<>());
  }

  private HostScanner(
      Workspace workspace,
      SourceFiles files,
      BiConsumer<String, HostFile> seenOnHost,
      Computer computer,
      Sops sops,
      SecretNames names,
      Map<HostAddress, List<StackConfig>> byAddress,
      Map<String, List<StackConfig>> discovered) {
    this.discovered = discovered;
    this.workspace = workspace;
    this.files = files;
    this.seenOnHost = seenOnHost;
    this.computer = computer;
    this.sops = sops;
    this.names = names;
    this.byAddress = byAddress;
  }

  HostScanner reading(SourceFiles others, BiConsumer<String, HostFile> seen) {
    return new HostScanner(workspace, others, seen, computer, sops, names, byAddress, discovered);
  }

  public SecretNames names() {
    return names;
  }

  /** The workspace, with the stacks that its hosts revealed when they were last read. */
  public Workspace known() {
    return workspace.plus(
        workspace.hosts().keySet().stream()
            .flatMap(host -> discovered.getOrDefault(host, List.of()).stream())
            .toList());
  }

  /** Brings {@link #known} up to date for one host, and judges no stack. */
  public void discover(Host host) {
    HostReader reader = host.reader();
    if (discovers(host)) {
      HostSources.connect(host);
      Projects projects = new Projects(running(reader, host.name()));
      discover(host, new HostTree(host.stackFiles(), seenOnHost), candidates(host, projects));
    }
  }

  /** Of these stacks alone. Any other project counts as unmanaged, unless it is declared. */
  public HostScan scan(Host host, List<StackConfig> stacks, boolean forSync) {
    return scan(host, stacks, null, forSync, null, Recall.nothing(host));
  }

  /**
   * Also judges the {@code wanted} ones among the stacks that the host reveals. With a {@code
   * rollback}, its entry stands in for the files.
   */
  HostScan scan(
      Host host,
      List<StackConfig> stacks,
      @Nullable Predicate<StackId> wanted,
      boolean forSync,
      @Nullable Rollback rollback,
      Recall recall) {
    Instant readAt = host.readAt();
    try {
      return read(host, stacks, wanted, forSync, rollback, recall, readAt);
    } catch (RuntimeException e) {
      String error = new Secrets(names).text(Faults.describe(e));
      List<Verdict> verdicts =
          plus(stacks, discovered.getOrDefault(host.name(), List.of()), wanted).stream()
              .map(stack ->
                  Verdict.of(
                      UnknownAssessment.unreachable(stack, error),
                      new SourceFindings(
                          StackRead.nothing(unopened(stack, HostTree.UNREACHABLE)), null),
                      names))
              .toList();
      return new HostScan(
          new HostReport(host.name(), host.address(), error, null, List.of(), readAt),
          null,
          verdicts,
          List.of());
    }
  }

  private HostScan read(
      Host host,
      List<StackConfig> given,
      @Nullable Predicate<StackId> wanted,
      boolean forSync,
      @Nullable Rollback rollback,
      Recall recall,
      Instant readAt) {
    HostReader reader = recall.reader();
    boolean discovers = wanted != null && discovers(host);
    if (discovers || given.stream().anyMatch(stack -> stack.source().location().isOnHost())) {
      HostSources.connect(host);
    }
    LiveHost running = running(reader, host.name());
    Projects projects = new Projects(running);
    HostTree tree = new HostTree(host.stackFiles(), seenOnHost);
    List<StackConfig> candidates = discovers ? candidates(host, projects) : List.of();
    HostSources.fetch(
        plus(given, candidates, wanted).stream()
            .filter(stack ->
                stack.source().location().isOnHost() && !recall.earlier().containsKey(stack.id()))
            .map(stack -> unopened(stack, tree))
            .toList(),
        projects,
        tree);
    List<StackConfig> found = discovers ? discover(host, tree, candidates) : List.of();
    List<StackConfig> stacks = plus(given, found, wanted);
    List<StackConfig> neighbours =
        plus(plus(neighbours(host.name()), given, _ -> true), found, _ -> true);
    stacks.stream()
        .flatMap(stack -> Stream.ofNullable(stack.source().git()))
        .forEach(GitSource::prefetch);
    return ConcurrencyLimit.TO_HOLD_STACKS.take(() -> {
      ScannedHost scanned =
          new ScannedHost(
              host.name(),
              host instanceof Host.Live live ? live.engine() : null,
              host instanceof Host.Live live
                  ? new LiveDataProbe(
                      live.engine(), live.files(), workspace.readOnly(host.name()).isPresent())
                  : DataProbe.NONE,
              running,
              projects,
              neighbours,
              names,
              computer);
      return assess(
          new HostAssessor(
              host, reader, scanned, envFiles(reader, stacks, projects), tree, rollback),
          stacks,
          forSync,
          recall,
          readAt);
    });
  }

  private LiveHost running(HostReader reader, String host) {
    Inventory inventory = Adopted.into(reader.inventory(), neighbours(host));
    return new LiveHost(inventory, reader.imagesOf(inventory.containers()), Map.of());
  }

  private boolean discovers(Host host) {
    return workspace.discovers(host.name()) && host.hasStackFiles();
  }

  private List<StackConfig> candidates(Host host, Projects projects) {
    return new ProjectDiscovery(workspace, host.name(), projects)
        .candidates(neighbours(host.name()));
  }

  private List<StackConfig> discover(Host host, HostTree tree, List<StackConfig> candidates) {
    List<StackConfig> found = ProjectDiscovery.withFiles(candidates, tree);
    discovered.put(host.name(), found);
    return found;
  }

  /** With the {@code wanted} ones of {@code more} that are not among them. */
  private static List<StackConfig> plus(
      List<StackConfig> stacks, List<StackConfig> more, @Nullable Predicate<StackId> wanted) {
    Set<StackId> ids = stacks.stream().map(StackConfig::id).collect(Collectors.toSet());
    return Stream.concat(
            stacks.stream(),
            more.stream()
                .filter(stack ->
                    wanted != null && wanted.test(stack.id()) && !ids.contains(stack.id())))
        .toList();
  }

  private HostScan assess(
      HostAssessor assessor,
      List<StackConfig> stacks,
      boolean forSync,
      Recall recall,
      Instant readAt) {
    ScannedHost scanned = assessor.scanned();
    Map<StackId, SourceFindings> sources = new HashMap<>();
    Map<StackId, Verdict> verdicts = new HashMap<>();
    BiConsumer<StackConfig, Runnable> orUnknown =
        (stack, work) -> {
          try {
            work.run();
          } catch (RuntimeException e) {
            verdicts.put(
                stack.id(),
                Verdict.of(
                    Modes.of(stack).unknown(stack, UnknownAssessment.cause(stack, e), scanned),
                    Objects.requireNonNull(sources.get(stack.id())),
                    names));
          }
        };

    List<LoadedStack> loaded = new ArrayList<>();
    ConcurrencyLimit.TO_COMPUTE.forEach(
        stacks,
        stack -> {
          StackRead read = readSource(stack, assessor, recall);
          sources.put(stack.id(), new SourceFindings(read, assessor));
          orUnknown.accept(
              stack,
              () -> {
                loaded.add(
                    Log.timed(
                        () -> Modes.of(stack).translate(read, scanned),
                        "{}: translate",
                        stack.id()));
                if (read.isExpensive()) {
                  recall.loaded().put(stack.id(), read);
                }
              });
        });

    // With the env files that were looked for, so that a snapshot knows which of them it lacks.
    LiveHost live =
        assessor.live(
            loaded,
            sources.values().stream()
                .flatMap(source -> source.read().hostEnv().keySet().stream())
                .collect(Collectors.toSet()));
    VerdictCache cache = recall.cache();
    Object hostState = cache.stateOf(live, scanned.neighbours());
    ConcurrencyLimit.TO_COMPUTE.forEach(
        loaded,
        stack -> {
          StackId id = stack.config().id();
          SourceFindings source = Objects.requireNonNull(sources.get(id));
          Supplier<Assessment> compare =
              () -> Log.timed(() -> stack.assess(live, scanned, forSync), "{}: compare", id);
          orUnknown.accept(
              stack.config(),
              () -> verdicts.put(id, cache.verdict(stack, source, hostState, compare, names)));
        });
    CrossChecks.addTo(verdicts, loaded, live, scanned.projects());

    Host host = assessor.host();
    Swarms swarms =
        new Swarms(
            workspace.plus(
                scanned.neighbours().stream()
                    .filter(stack -> stack.source().isDiscovered())
                    .toList()),
            names);
    return new HostScan(
        new HostReport(
                host.name(),
                host.address(),
                null,
                engineName(live.inventory()),
                host.warnings(),
                readAt)
            .managing(swarms.nodes(live.inventory())),
        live,
        stacks.stream().map(stack -> Objects.requireNonNull(verdicts.get(stack.id()))).toList(),
        swarms.unmanaged(host.name(), live.inventory(), unmanaged(scanned, live, loaded)));
  }

  private StackRead readSource(StackConfig stack, HostAssessor assessor, Recall recall) {
    StackReader reader = assessor.readerFor(stack, recall.cache().loader(stack));
    StackRead earlier = recall.earlier().get(stack.id());
    // A discovered stack's settings follow its containers.
    StackRead read =
        earlier == null || !earlier.config().equals(stack)
            ? reader.read(unopened(stack, assessor.hostTree()))
            : reader.reread(earlier);
    try {
      return assessor.rollback() == null ? read : assessor.rollback().applyTo(read);
    } catch (RuntimeException e) {
      return read.failed(e);
    }
  }

  private StackFiles unopened(StackConfig stack, HostTree host) {
    return StackFiles.of(stack, workspace.withIncludes(files), host, sops, computer);
  }

  /**
   * The first question brings each stack's {@code .env} along, which saves a round trip for each.
   */
  private static Function<String, HostFile> envFiles(
      HostReader reader, List<StackConfig> stacks, Projects projects) {
    Set<String> likely = new HashSet<>();
    for (StackConfig stack : stacks) {
      Optional.ofNullable(stack.remoteDir())
          .or(() -> WorkingDirs.of(projects.deployed(stack.project()), ""))
          .filter(_ -> stack.envFiles() == null)
          .ifPresent(folder -> likely.add(PosixPaths.clean(folder + "/.env")));
    }
    Set<String> asked = ConcurrentHashMap.newKeySet();
    return path -> {
      Set<String> paths = likely.contains(path) ? likely : Set.of(path);
      Supplier<HostFile> read = () -> Objects.requireNonNull(reader.hostFiles(paths).get(path));
      return asked.addAll(paths) ? ConcurrencyLimit.TO_COMPUTE.releasedFor(read) : read.get();
    };
  }

  private List<StackReport> unmanaged(ScannedHost host, LiveHost live, List<LoadedStack> loaded) {
    // The containers of a stack that spans hosts belong to no project, and would pass for
    // strangers.
    Set<Container> accounted =
        loaded.stream()
            .filter(stack -> Modes.of(stack.config()).spansHosts())
            .flatMap(stack -> stack.containers().stream())
            .collect(Collectors.toSet());
    Inventory all = live.inventory();
    Projects projects =
        accounted.isEmpty()
            ? host.projects()
            : new Projects(
                new LiveHost(
                    all.withContainers(
                        all.containers().stream()
                            .filter(container -> !accounted.contains(container))
                            .toList()),
                    live.images(),
                    live.files()));
    Set<String> claimed =
        host.neighbours().stream()
            .filter(stack -> !Modes.of(stack).schedulesTasks())
            .map(StackConfig::project)
            .collect(Collectors.toSet());
    List<StackReport> reports = new ArrayList<>();
    for (StackReport stack :
        new Undeclared(live, projects).stacks(host.name(), host.neighbours(), claimed)) {
      Secrets secrets = new Secrets(names);
      stack.services().stream()
          .flatMap(service -> service.containers().stream())
          .flatMap(container -> live.inventory().container(container.id()).stream())
          .forEach(secrets::learn);
      reports.add(new ReportMasking(secrets).stack(stack));
    }
    return reports;
  }

  /** The stacks on this host, and on any other name for the same address. */
  private List<StackConfig> neighbours(String host) {
    return byAddress.getOrDefault(workspace.hosts().get(host), List.of());
  }

  private static String engineName(Inventory inventory) {
    return (inventory.podman() ? "Podman " : "Docker ")
        + Json.text(inventory.info().path("ServerVersion"));
  }
}
