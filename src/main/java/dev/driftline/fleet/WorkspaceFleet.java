package dev.driftline.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.distribution.Registries;
import dev.driftline.actual.read.RecordedHost;
import dev.driftline.actual.read.SnapshotFile;
import dev.driftline.actual.state.HostDisk;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.watch.WatchListener;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.plan.Timing;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.secrets.ReportMasking;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.drift.secrets.SnapshotMasking;
import dev.driftline.feature.adopt.AdoptRequest;
import dev.driftline.feature.adopt.Adoption;
import dev.driftline.feature.history.History;
import dev.driftline.feature.updates.Update;
import dev.driftline.feature.updates.UpdateResults;
import dev.driftline.feature.updates.UpdateStore;
import dev.driftline.fleet.editor.StackEditor;
import dev.driftline.fleet.logs.FleetLogs;
import dev.driftline.fleet.scan.EnvDraft;
import dev.driftline.fleet.scan.FleetScanner;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.scan.HostScan.Verdict;
import dev.driftline.fleet.scan.HostScanner;
import dev.driftline.fleet.scan.ParallelJobs;
import dev.driftline.fleet.scan.Rollback;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.scan.Selection;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.fleet.sync.Syncer;
import dev.driftline.fleet.updates.Target;
import dev.driftline.fleet.updates.UpdateReport;
import dev.driftline.fleet.updates.Updates;
import dev.driftline.fleet.updates.Upgrade;
import dev.driftline.fleet.usage.Usage;
import dev.driftline.mode.Modes;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A workspace's hosts, each read on a thread of its own. */
final class WorkspaceFleet implements Fleet {
  private final Workspace workspace;
  private final Map<String, Host> hosts;
  private final Computer computer;
  private final HostScanner scanner;

  private final FleetScanner scans;
  private final SourceFiles files;
  private final Updates updates;

  WorkspaceFleet(
      Workspace workspace,
      List<? extends Host> hosts,
      SourceFiles files,
      Supplier<Registries> registries,
      Computer computer) {
    this.workspace = workspace;
    this.hosts = hosts.stream().collect(Collectors.toUnmodifiableMap(Host::name, host -> host));
    this.computer = computer;
    this.files = files;
    this.scanner = new HostScanner(workspace, files, computer);
    this.scans = new FleetScanner(workspace, this.hosts, files, scanner);
    this.updates =
        new Updates(
            workspace,
            this.hosts,
            registries,
            recorded() ? UpdateStore.inMemory() : UpdateStore.of(workspace, computer),
            computer);
  }

  @Override
  public Workspace workspace() {
    return workspace;
  }

  @Override
  public Workspace known() {
    return scanner.known();
  }

  @Override
  public Workspace discover(Scope scope, BiConsumer<String, String> failed) {
    List<String> asked =
        new Selection(workspace, scope).hosts().stream().filter(workspace::discovers).toList();
    ParallelJobs.<String, Optional<Map.Entry<String, String>>>of(
            asked,
            name -> {
              try {
                scanner.discover(Objects.requireNonNull(hosts.get(name)));
                return Optional.empty();
              } catch (DriftlineException e) {
                return Optional.of(
                    Map.entry(name, new Secrets(scanner.names()).text(e.getMessage())));
              }
            },
            _ -> {})
        .forEach(
            failure -> failure.ifPresent(each -> failed.accept(each.getKey(), each.getValue())));
    return known();
  }

  @Override
  public boolean recorded() {
    return hosts.values().stream().anyMatch(Host.Recorded.class::isInstance);
  }

  @Override
  public Report read(Scope scope, Consumer<Report> progress) {
    Selection selection = new Selection(workspace, scope);
    List<HostScan> read =
        scans.forReport(
            selection,
            true,
            soFar -> progress.accept(report(selection, soFar, updates.keptOffers())));
    return whole(selection, read);
  }

  @Override
  public Report read(Scope scope) {
    Selection selection = new Selection(workspace, scope);
    return whole(selection, scans.forReport(selection, true, null));
  }

  @Override
  public Report catchUp(String host) {
    Selection selection = new Selection(workspace, Scope.onHost(host));
    return whole(selection, scans.forReport(selection, false, null));
  }

  @Override
  public UpdateReport checkForUpdates(Scope scope) {
    Selection selection = new Selection(workspace, scope);
    List<HostScan> read = scans.afresh(selection);
    selection.requireFound(read.stream().flatMap(HostScan::reports).toList());
    List<Update> found = updates.check(scope, read);
    return new UpdateReport(report(selection, read, found), found);
  }

  @Override
  public UpdateResults keptUpdates() {
    return updates.kept();
  }

  @Override
  public Upgrade draftUpgrade(List<Target> targets, boolean offline) {
    return updates.draft(targets, offline, wholeHosts(Set.of()));
  }

  @Override
  public Upgrade draftUndo(Upgrade upgrade) {
    return updates.draftUndo(upgrade, wholeHosts(Set.of()));
  }

  @Override
  public List<Plan> plan(Scope scope, PlanOptions options) {
    // A host that does not answer must not pass for one with nothing to sync.
    Map<String, Plan> unread = new LinkedHashMap<>();
    Workspace found =
        discover(
            scope,
            (host, why) -> unread.put(host, Plan.none(unread(host, why), options, List.of())));
    List<StackConfig> stacks = stacks(new Selection(found, scope));
    stacks.stream()
        .filter(stack -> stack.source().isDiscovered() || !scope.stacks().isEmpty())
        .forEach(stack -> unread.remove(stack.id().host()));
    return Stream.concat(
            stacks.isEmpty() && !unread.isEmpty()
                ? Stream.empty()
                : plan(found, scope, options).stream(),
            unread.values().stream())
        .toList();
  }

  private static StackReport unread(String host, String why) {
    return new StackReport(
        new StackId("(discovered stacks)", host),
        null,
        SyncState.UNKNOWN,
        Health.UNKNOWN,
        List.of(Finding.warning(Kind.SOURCE, why)),
        List.of(),
        List.of());
  }

  private List<Plan> plan(Workspace found, Scope scope, PlanOptions options) {
    Set<String> services = options.services().isEmpty() ? scope.services() : options.services();
    Selection selection = new Selection(found, new Scope(scope.stacks(), scope.hosts(), services));
    requirePossible(selection, options);
    if (options.goal() instanceof Goal.Moved goal) {
      return stacks(selection).stream()
          .map(stack -> mover(stack.id(), goal).plan(options))
          .toList();
    }
    Optional<Rollback> rollback = rollback(selection, options.goal());
    Map<StackId, Verdict> verdicts = new HashMap<>();
    scans
        .forSync(selection, rollback.orElse(null))
        .forEach(scan ->
            scan.verdicts().forEach(verdict -> verdicts.put(verdict.report().id(), verdict)));
    selection.requireFound(verdicts.values().stream().map(Verdict::report).toList());
    return found.stacks().stream()
        .flatMap(stack -> Stream.ofNullable(verdicts.get(stack.id())))
        .filter(verdict -> selection.narrow(verdict.report()).isPresent())
        .map(verdict -> verdict.plan(withBackup(verdict.report(), options.forServices(services))))
        .map(plan ->
            rollback
                .map(target ->
                    target.explain(
                        plan,
                        backups()
                            .leftBy((Goal.Rollback) options.goal(), plan.stack())
                            .orElse(null)))
                .orElse(plan))
        .toList();
  }

  @Override
  public Backups backups() {
    return new Backups(workspace, hosts, computer);
  }

  @Override
  public Map<StackId, List<Finding>> ownFiles(Scope scope) {
    return scans.afresh(new Selection(workspace, scope)).stream()
        .flatMap(scan -> scan.verdicts().stream())
        .collect(
            Collectors.toMap(
                verdict -> verdict.report().id(),
                verdict ->
                    new ReportMasking(verdict.secrets())
                        .findings(verdict.assessment().ownFiles(scope.services()))));
  }

  @Override
  public SyncOutcome apply(Plan plan, Timing timing, SyncListener listener) {
    Workspace known = known();
    if (plan.before().sync() != SyncState.UNKNOWN
        && known.stacks().stream().noneMatch(stack -> stack.id().equals(plan.stack()))) {
      return new SyncOutcome(
          false, "Nothing was changed: " + plan.stack() + " is no longer there.", plan.before());
    }
    if (!plan.operations().isEmpty()) {
      known.stacks().stream()
          .filter(stack ->
              stack.id().equals(plan.stack())
                  || (Modes.of(stack).spansHosts()
                      && stack.id().name().equals(plan.stack().name())))
          .map(stack -> stack.id().host())
          .sorted(Comparator.comparing(host -> !host.equals(plan.stack().host())))
          .forEach(workspace::requireWritable);
    }
    return plan.options().goal() instanceof Goal.Moved goal
        ? mover(plan.stack(), goal).apply(plan, timing, listener)
        : new Syncer(
                known, (stack, goal) -> reading(known, stack, goal), backups()::store, computer)
            .apply(plan, live(plan.stack().host()), timing, listener);
  }

  @Override
  public SourceEdit draftKeeping(StackId stack, String field) {
    return new Keeper(knowing(stack), scanner, computer).draft(live(stack.host()), stack, field);
  }

  @Override
  public StackEditor editor(StackId stack) {
    List<StackConfig> config = stacks(new Selection(knowing(stack), Scope.of(stack)));
    return new StackEditor(
        scanner
            .scan(Objects.requireNonNull(hosts.get(stack.host())), config, false)
            .verdicts()
            .getFirst());
  }

  @Override
  public Adoption draftAdoption(AdoptRequest request) {
    return new Adopter(workspace, live(request.host()), scanner, computer).draft(request);
  }

  @Override
  public EnvDraft draftEnvFile(StackId stack) {
    Host host = live(stack.host()); // a recording's values are masked
    Verdict verdict =
        scanner
            .scan(host, new Selection(knowing(stack), Scope.of(stack)).stacksOn(host.name()), false)
            .verdicts()
            .getFirst();
    try {
      return verdict.source().draftEnvFile(verdict.report());
    } catch (DriftlineException e) {
      throw new DriftlineException(verdict.secrets().text(e.getMessage()), e);
    }
  }

  @Override
  public JsonNode snapshot(Scope scope) {
    // Any stack on a host may hold a secret, so all of them are judged.
    Set<String> chosen = Set.copyOf(new Selection(workspace, scope).hosts());
    List<HostScan> read = wholeHosts(chosen);
    return SnapshotFile.toJson(read.stream().map(scan -> record(scan, read)).toList());
  }

  @Override
  public Survey survey() {
    return new FleetSurvey(
        workspace,
        this::wholeHosts,
        name -> hosts.get(name) instanceof Host.Live live ? Optional.of(live) : Optional.empty(),
        new Usage(workspace, hosts, scans, scanner, computer),
        scanner.names());
  }

  @Override
  public Console console() {
    return new FleetConsole(
        workspace,
        name -> wholeHosts(Set.of(name)).getFirst(),
        scan -> record(scan, List.of(scan)),
        this::live,
        new FleetLogs(workspace, hosts, scans, scanner.names()),
        new ContainerShells(workspace, this::live, computer),
        scanner.names());
  }

  @Override
  public void watch(WatchListener listener) {
    if (!recorded()) {
      scans.watch(listener);
    }
  }

  @Override
  public void close() {
    scans.close();
    // Side by side, as ending an ssh takes a search of all processes for its children.
    try (ExecutorService closing = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Host host : hosts.values()) {
        if (host instanceof Host.Live live) {
          closing.execute(() -> {
            live.files().close();
            live.engine().close();
          });
        }
      }
    }
  }

  /** Throws unless the stack is declared, or its host reveals it now. */
  private Workspace knowing(StackId stack) {
    Workspace found =
        discover(
            Scope.of(stack),
            (_, why) -> {
              throw new DriftlineException(why);
            });
    if (stacks(new Selection(found, Scope.of(stack))).isEmpty()) {
      throw new DriftlineException("The workspace does not declare " + stack + ".");
    }
    return found;
  }

  private PlanOptions withBackup(StackReport stack, PlanOptions options) {
    return options.restored() != null || stack.sync() == SyncState.UNKNOWN
        ? options
        : options.restoring(backups().toRestore(stack.id(), options));
  }

  /** The other fleet shares this one's connections, and so is never closed. */
  private Mover mover(StackId stack, Goal.Moved goal) {
    return new Mover(
        this,
        stack,
        goal.toHost(),
        moved ->
            new WorkspaceFleet(
                moved, List.copyOf(hosts.values()), files, updates.registries(), computer),
        computer);
  }

  /** Throws for a request that would otherwise be taken for a plain sync. */
  private static void requirePossible(Selection selection, PlanOptions options) {
    for (StackConfig stack : stacks(selection)) {
      if (!Modes.of(stack).makesContainers()
          && (options.goal().onlyData() || options.has(Flag.WITH_DATA))) {
        throw new DriftlineException(
            "Driftline backs up only compose stacks, and " + stack.id() + " is none.");
      }
      if (stack.parked()
          && options.goal().onlyData()
          && !(options.goal() instanceof Goal.BackedUp)) {
        throw new DriftlineException(
            stack.id()
                + " is parked, and this would start it. Remove its state: stopped from the workspace first.");
      }
      if (Modes.of(stack).spansHosts() && !(options.goal() instanceof Goal.Declared)) {
        throw new DriftlineException(
            "Uncloud keeps the state of "
                + stack.id()
                + " itself, so only uc can retire it or roll it back.");
      }
      if (stack.source().isDiscovered() && options.goal() instanceof Goal.Moved) {
        throw new DriftlineException(
            "To move "
                + stack.id()
                + ", copy its files to the new host, and declare it with host_path.");
      }
      if (stack.parked() && options.redeploy()) {
        throw new DriftlineException(
            stack.id()
                + " is parked, so it has nothing to redeploy. Remove its state: stopped from the workspace first.");
      }
    }
  }

  private RecordedHost record(HostScan scan, List<HostScan> all) {
    HostReport host = scan.host();
    LiveHost state = scan.state();
    if (state != null) {
      Secrets secrets = new Secrets(scanner.names());
      scan.verdicts().forEach(verdict -> verdict.assessment().teach(secrets));
      scan.verdicts().forEach(verdict -> verdict.source().teach(secrets));
      // A swarm stack is judged on one manager, but its values lie on every node.
      all.stream()
          .flatMap(other -> other.verdicts().stream())
          .filter(verdict -> verdict.mode().schedulesTasks())
          .map(Verdict::assessment)
          .forEach(assessment -> assessment.teach(secrets));
      state.inventory().containers().forEach(secrets::learn);
      SnapshotMasking masking = new SnapshotMasking(secrets);
      scan.reports().forEach(masking::follow);
      LiveHost masked = masking.host(state);
      Map<String, HostFile> paths = new HashMap<>(state.disk().paths());
      paths.keySet().removeIf(path -> !secrets.text(path).equals(path));
      state =
          new LiveHost(
              masked.inventory(),
              masked.images(),
              masked.files(),
              new HostDisk(paths, state.disk().mounts()));
    }
    return new RecordedHost(host.name(), host.address(), host.readAt(), host.error(), state);
  }

  private Host.Live live(String name) {
    if (hosts.get(name) instanceof Host.Live live) {
      return live;
    }
    throw new DriftlineException("This fleet is a recording, so nothing can be applied to it.");
  }

  /** Reads a stack for a sync, as often as it is asked, and judges it by the goal. */
  private Supplier<HostScan> reading(Workspace known, StackId stack, Goal goal) {
    Selection selection = new Selection(known, Scope.of(stack));
    Rollback rollback = rollback(selection, goal).orElse(null);
    return () -> scans.forSync(selection, rollback).getFirst();
  }

  private Optional<Rollback> rollback(Selection selection, Goal goal) {
    return goal instanceof Goal.Rollback target
        ? Optional.of(
            Rollback.to(
                target,
                stacks(selection),
                history(stacks(selection)),
                scanner.names(),
                name -> live(name).reader()))
        : Optional.empty();
  }

  private History history(List<StackConfig> stacks) {
    History history = new History(computer, workspace.file());
    if (stacks.size() != 1 || !stacks.getFirst().source().location().isOnHost()) {
      return history;
    }
    String host = stacks.getFirst().id().host();
    workspace.requireWritable(host); // its restore points are read through a container
    return history.of(stacks.getFirst(), live(host).engine());
  }

  private static List<StackConfig> stacks(Selection selection) {
    return selection.hosts().stream().flatMap(host -> selection.stacksOn(host).stream()).toList();
  }

  private List<HostScan> wholeHosts(Set<String> names) {
    return scans.afresh(new Selection(workspace, new Scope(Set.of(), names, Set.of())));
  }

  private Report whole(Selection selection, List<HostScan> read) {
    selection.requireFound(read.stream().flatMap(HostScan::reports).toList());
    return report(selection, read, updates.keptOffers());
  }

  private static Report report(Selection selection, List<HostScan> scans, List<Update> checked) {
    Map<StackId, List<Update>> byStack =
        checked.stream().collect(Collectors.groupingBy(Update::stack));
    Map<StackId, List<Finding>> spread =
        ImageNotes.acrossHosts(scans.stream().flatMap(scan -> scan.imageUses().stream()).toList());
    List<StackReport> stacks =
        scans.stream()
            .flatMap(HostScan::reports)
            .map(stack ->
                stack
                    .plus(spread.getOrDefault(stack.id(), List.of()))
                    .plus(
                        byStack.getOrDefault(stack.id(), List.of()).stream()
                            .filter(update -> update.holdsFor(stack))
                            .flatMap(update -> update.finding().stream())
                            .toList()))
            .flatMap(stack -> selection.narrow(stack).stream())
            .toList();
    return new Report(scans.stream().map(HostScan::host).toList(), stacks);
  }
}
