package dev.driftline.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.adopt.AdoptRequest;
import dev.driftline.adopt.Adoption;
import dev.driftline.apply.SyncListener;
import dev.driftline.engine.RecordedHost;
import dev.driftline.engine.Registry;
import dev.driftline.engine.SnapshotFile;
import dev.driftline.fleet.Visit.Verdict;
import dev.driftline.history.History;
import dev.driftline.keep.Keeping;
import dev.driftline.live.HostDisk;
import dev.driftline.live.HostFile;
import dev.driftline.live.LiveHost;
import dev.driftline.model.Desk;
import dev.driftline.model.DriftlineException;
import dev.driftline.plan.Goal;
import dev.driftline.plan.Plan;
import dev.driftline.plan.PlanOptions;
import dev.driftline.report.Finding;
import dev.driftline.report.HostReport;
import dev.driftline.report.Report;
import dev.driftline.report.StackId;
import dev.driftline.report.StackReport;
import dev.driftline.secrets.Secrets;
import dev.driftline.secrets.SnapshotMasking;
import dev.driftline.source.SourceFiles;
import dev.driftline.watch.WatchListener;
import dev.driftline.workspace.StackConfig;
import dev.driftline.workspace.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A workspace's hosts, each read on a thread of its own. */
final class WorkspaceFleet implements Fleet {
  private final Workspace workspace;
  private final Map<String, Host> hosts;
  private final Desk desk;
  private final Visitor visitor;
  private final Syncer syncer;
  private final Visits visits;

  WorkspaceFleet(Workspace workspace, List<? extends Host> hosts, SourceFiles files, Desk desk) {
    this.workspace = workspace;
    this.hosts = hosts.stream().collect(Collectors.toUnmodifiableMap(Host::name, host -> host));
    this.desk = desk;
    this.visitor = new Visitor(workspace, files, desk);
    this.visits = new Visits(workspace, this.hosts, files, visitor);
    this.syncer = new Syncer(workspace, this::reading, desk);
  }

  @Override
  public Workspace workspace() {
    return workspace;
  }

  @Override
  public boolean recorded() {
    return hosts.values().stream().anyMatch(Host.Recorded.class::isInstance);
  }

  @Override
  public Report read(Scope scope, Consumer<Report> progress) {
    Selection selection = new Selection(workspace, scope);
    List<Visit> read =
        visits.forReport(
            selection, true, soFar -> progress.accept(report(selection, soFar, Map.of())));
    return whole(selection, read);
  }

  @Override
  public Report read(Scope scope) {
    Selection selection = new Selection(workspace, scope);
    return whole(selection, visits.forReport(selection, true, null));
  }

  @Override
  public Report catchUp(String host) {
    Selection selection = new Selection(workspace, Scope.onHost(host));
    return whole(selection, visits.forReport(selection, false, null));
  }

  @Override
  public Report checkForUpdates(Scope scope) {
    if (recorded()) {
      throw new DriftlineException(
          "A recorded fleet has no engine through which to ask a registry.");
    }
    Selection selection = new Selection(workspace, scope);
    List<Visit> read = visits.forReport(selection, true, null);
    selection.requireFound(read.stream().flatMap(Visit::reports).toList());
    Map<StackId, List<Finding>> updates = new HashMap<>();
    Round.of(
            read,
            visit ->
                ImageNotes.updates(
                    visit.imageUses(), new Registry(live(visit.host().name()).engine(), desk)),
            _ -> {})
        .forEach(updates::putAll);
    return report(selection, read, updates);
  }

  @Override
  public List<Plan> plan(Scope scope, PlanOptions options) {
    Set<String> services = options.services().isEmpty() ? scope.services() : options.services();
    Selection selection =
        new Selection(workspace, new Scope(scope.stacks(), scope.hosts(), services));
    requirePossible(selection, options);
    Optional<Rollback> rollback = rollback(selection, options.goal());
    Map<StackId, Verdict> verdicts = new HashMap<>();
    visits
        .forSync(selection, rollback.orElse(null))
        .forEach(visit ->
            visit.verdicts().forEach(verdict -> verdicts.put(verdict.report().id(), verdict)));
    selection.requireFound(verdicts.values().stream().map(Verdict::report).toList());
    return workspace.stacks().stream()
        .flatMap(stack -> Stream.ofNullable(verdicts.get(stack.id())))
        .filter(verdict -> selection.narrow(verdict.report()).isPresent())
        .map(verdict -> verdict.plan(options.forServices(services)))
        .map(plan -> rollback.map(target -> target.explain(plan)).orElse(plan))
        .toList();
  }

  @Override
  public SyncOutcome apply(Plan plan, SyncListener listener) {
    if (!plan.operations().isEmpty()) {
      workspace.requireWritable(plan.stack());
    }
    return syncer.apply(plan, live(plan.stack().host()), listener);
  }

  @Override
  public Keeping draftKeeping(StackId stack, String field) {
    return new Keeper(workspace, visitor, desk).draft(live(stack.host()), stack, field);
  }

  @Override
  public Adoption draftAdoption(AdoptRequest request) {
    return new Adopter(workspace, live(request.host()), visitor, desk).draft(request);
  }

  @Override
  public EnvDraft draftEnvFile(StackId stack) {
    Host host = live(stack.host()); // a recording's values are masked
    Verdict verdict =
        visitor
            .visit(host, new Selection(workspace, Scope.of(stack)).stacksOn(host.name()), false)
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
    List<Visit> read = wholeHosts(chosen);
    return SnapshotFile.toJson(read.stream().map(visit -> record(visit, read)).toList());
  }

  @Override
  public Survey survey() {
    return new FleetSurvey(
        workspace,
        this::wholeHosts,
        name -> hosts.get(name) instanceof Host.Live live ? Optional.of(live) : Optional.empty(),
        visitor.names());
  }

  @Override
  public Console console() {
    return new FleetConsole(
        workspace,
        name -> wholeHosts(Set.of(name)).getFirst(),
        visit -> record(visit, List.of(visit)),
        this::live,
        visitor.names());
  }

  @Override
  public void watch(WatchListener listener) {
    if (!recorded()) {
      visits.watch(listener);
    }
  }

  @Override
  public void close() {
    visits.close();
    for (Host host : hosts.values()) {
      if (host instanceof Host.Live live) {
        live.files().close();
        live.engine().close();
      }
    }
  }

  /** Throws for a request that would otherwise be taken for a plain sync. */
  private static void requirePossible(Selection selection, PlanOptions options) {
    for (StackConfig stack : stacks(selection)) {
      if (stack.mode() == StackConfig.Mode.UNCLOUD && !(options.goal() instanceof Goal.Declared)) {
        throw new DriftlineException(
            "Uncloud keeps the state of "
                + stack.id()
                + " itself, so only uc can retire it or roll it back.");
      }
      if (stack.parked() && options.redeploy()) {
        throw new DriftlineException(
            stack.id()
                + " is parked, so it has nothing to redeploy. Remove its state: stopped from the workspace first.");
      }
    }
  }

  private RecordedHost record(Visit visit, List<Visit> all) {
    HostReport host = visit.host();
    LiveHost state = visit.state();
    if (state != null) {
      Secrets secrets = new Secrets(visitor.names());
      visit.verdicts().forEach(verdict -> verdict.judgement().teach(secrets));
      visit.verdicts().forEach(verdict -> verdict.source().files().teach(secrets));
      // A swarm stack is judged on one manager, but its values lie on every node.
      all.stream()
          .flatMap(other -> other.verdicts().stream())
          .map(Verdict::judgement)
          .filter(SwarmJudgement.class::isInstance)
          .forEach(judgement -> judgement.teach(secrets));
      state.inventory().containers().forEach(secrets::learn);
      SnapshotMasking masking = new SnapshotMasking(secrets);
      visit.reports().forEach(masking::follow);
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
  private Supplier<Visit> reading(StackId stack, Goal goal) {
    Selection selection = new Selection(workspace, Scope.of(stack));
    Rollback rollback = rollback(selection, goal).orElse(null);
    return () -> visits.forSync(selection, rollback).getFirst();
  }

  private Optional<Rollback> rollback(Selection selection, Goal goal) {
    return goal instanceof Goal.Rollback target
        ? Optional.of(
            Rollback.to(
                target,
                stacks(selection),
                new History(desk, workspace.file()),
                visitor.names(),
                name -> live(name).reader()))
        : Optional.empty();
  }

  private static List<StackConfig> stacks(Selection selection) {
    return selection.hosts().stream().flatMap(host -> selection.stacksOn(host).stream()).toList();
  }

  private List<Visit> wholeHosts(Set<String> names) {
    return visits.afresh(new Selection(workspace, new Scope(Set.of(), names, Set.of())));
  }

  private static Report whole(Selection selection, List<Visit> read) {
    selection.requireFound(read.stream().flatMap(Visit::reports).toList());
    return report(selection, read, Map.of());
  }

  private static Report report(
      Selection selection, List<Visit> visits, Map<StackId, List<Finding>> updates) {
    Map<StackId, List<Finding>> spread =
        ImageNotes.acrossHosts(
            visits.stream().flatMap(visit -> visit.imageUses().stream()).toList());
    List<StackReport> stacks =
        visits.stream()
            .flatMap(Visit::reports)
            .map(stack ->
                stack
                    .plus(spread.getOrDefault(stack.id(), List.of()))
                    .plus(updates.getOrDefault(stack.id(), List.of())))
            .flatMap(stack -> selection.narrow(stack).stream())
            .toList();
    return new Report(visits.stream().map(Visit::host).toList(), stacks);
  }
}
