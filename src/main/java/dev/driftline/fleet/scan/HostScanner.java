package dev.driftline.fleet.scan;

import dev.driftline.actual.backup.DataProbe;
import dev.driftline.actual.backup.LiveDataProbe;
import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Image;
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
import java.util.function.BiConsumer;
import java.util.function.Function;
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
  private final Computer computer;
  private final Sops sops;
  private final SecretNames names;
  private final Map<HostAddress, List<StackConfig>> byAddress;

  public HostScanner(Workspace workspace, SourceFiles files, Computer computer) {
    this(
        workspace,
        files,
        computer,
        new Sops(computer),
        new SecretNames(workspace.secretPatterns()),
        workspace.stacks().stream()
            .collect(
                Collectors.groupingBy(
                    stack -> Objects.requireNonNull(workspace.hosts().get(stack.id().host())))));
  }

  private HostScanner(
      Workspace workspace,
      SourceFiles files,
      Computer computer,
      Sops sops,
      SecretNames names,
      Map<HostAddress, List<StackConfig>> byAddress) {
    this.workspace = workspace;
    this.files = files;
    this.computer = computer;
    this.sops = sops;
    this.names = names;
    this.byAddress = byAddress;
  }

  HostScanner reading(SourceFiles others) {
    return new HostScanner(workspace, others, computer, sops, names, byAddress);
  }

  public SecretNames names() {
    return names;
  }

  public HostScan scan(Host host, List<StackConfig> stacks, boolean forSync) {
    return scan(host, stacks, forSync, null, Recall.nothing(host));
  }

  /** With a {@code rollback}, its entry stands in for the files. */
  public HostScan scan(
      Host host,
      List<StackConfig> stacks,
      boolean forSync,
      @Nullable Rollback rollback,
      Recall recall) {
    Instant readAt = host.readAt();
    try {
      return read(host, stacks, forSync, rollback, recall, readAt);
    } catch (RuntimeException e) {
      String error = new Secrets(names).text(Faults.describe(e));
      List<Verdict> verdicts =
          stacks.stream()
              .map(stack ->
                  Verdict.of(
                      UnknownAssessment.unreachable(stack, error),
                      new SourceFindings(StackRead.nothing(unopened(stack)), null),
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
      List<StackConfig> stacks,
      boolean forSync,
      @Nullable Rollback rollback,
      Recall recall,
      Instant readAt) {
    HostReader reader = recall.reader();
    List<StackConfig> neighbours = neighbours(host.name());
    Inventory inventory = Adopted.into(reader.inventory(), neighbours);
    Map<String, Image> images =
        Map.copyOf(
            reader.images(
                inventory.containers().stream()
                    .map(Container::imageId)
                    .collect(Collectors.toSet())));
    LiveHost running = new LiveHost(inventory, images, Map.of());
    stacks.stream()
        .flatMap(stack -> Stream.ofNullable(stack.source().git()))
        .forEach(GitSource::prefetch);
    return ConcurrencyLimit.TO_HOLD_STACKS.take(() -> {
      Projects projects = new Projects(running);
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
          new HostAssessor(host, reader, scanned, envFiles(reader, stacks, projects), rollback),
          stacks,
          forSync,
          recall,
          readAt);
    });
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
    ConcurrencyLimit.TO_COMPUTE.forEach(
        loaded,
        stack ->
            orUnknown.accept(
                stack.config(),
                () ->
                    verdicts.put(
                        stack.config().id(),
                        Verdict.of(
                            Log.timed(
                                () -> stack.assess(live, scanned, forSync),
                                "{}: compare",
                                stack.config().id()),
                            Objects.requireNonNull(sources.get(stack.config().id())),
                            names))));
    CrossChecks.addTo(verdicts, loaded, live, scanned.projects());

    Host host = assessor.host();
    Swarms swarms = new Swarms(workspace, names);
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
    StackReader reader = assessor.readerFor(stack);
    StackRead earlier = recall.earlier().get(stack.id());
    StackRead read = earlier == null ? reader.read(unopened(stack)) : reader.reread(earlier);
    try {
      return assessor.rollback() == null ? read : assessor.rollback().applyTo(read);
    } catch (RuntimeException e) {
      return read.failed(e);
    }
  }

  private StackFiles unopened(StackConfig stack) {
    return StackFiles.of(stack, files, sops, computer);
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
          .filter(folder -> stack.envFiles() == null && !folder.equals(stack.folder().toString()))
          .ifPresent(folder -> likely.add(PosixPaths.clean(folder + "/.env")));
    }
    return path ->
        Objects.requireNonNull(
            reader.hostFiles(likely.contains(path) ? likely : Set.of(path)).get(path));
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
