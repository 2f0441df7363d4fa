package dev.driftline.app.ui.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.watch.WatchListener;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.Timing;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Report;
import dev.driftline.feature.adopt.AdoptRequest;
import dev.driftline.feature.adopt.Adoption;
import dev.driftline.feature.updates.UpdateResults;
import dev.driftline.fleet.Backups;
import dev.driftline.fleet.Console;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Survey;
import dev.driftline.fleet.editor.StackEditor;
import dev.driftline.fleet.scan.EnvDraft;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.fleet.updates.Target;
import dev.driftline.fleet.updates.UpdateReport;
import dev.driftline.fleet.updates.Upgrade;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;

/** A fleet that answers as a test tells it to, for the moments that real engines cannot time. */
public final class ScriptedFleet implements Fleet {
  private record Recreate(Action action, String target, String reason) implements Operation {}

  public final List<PlanOptions> planned = new CopyOnWriteArrayList<>();
  public final List<Plan> applied = new CopyOnWriteArrayList<>();
  public volatile Report report = Reports.fleet();
  public volatile Function<SyncListener, Boolean> sync = listener -> true;

  public volatile boolean recorded;
  public volatile boolean closed;
  public volatile WatchListener watcher;
  public final List<Scope> read = new CopyOnWriteArrayList<>();
  public final List<String> caughtUp = new CopyOnWriteArrayList<>();

  public FleetOpener opener() {
    return current -> this;
  }

  @Override
  public Workspace workspace() {
    Map<String, HostAddress> hosts = new LinkedHashMap<>();
    report
        .hosts()
        .forEach(host -> hosts.put(host.name(), new HostAddress.Url(host.address(), null)));
    return new Workspace(
        Path.of("fleet/driftline.yaml").toAbsolutePath(), hosts, List.of(), List.of());
  }

  @Override
  public boolean recorded() {
    return recorded;
  }

  @Override
  public Report read(Scope scope, Consumer<Report> progress) {
    read.add(scope);
    for (int answered = 1; answered <= report.hosts().size(); answered++) {
      progress.accept(new Report(report.hosts().subList(0, answered), report.stacks()));
    }
    return report;
  }

  @Override
  public Report catchUp(String host) {
    caughtUp.add(host);
    return report;
  }

  @Override
  public UpdateReport checkForUpdates(Scope scope) {
    return new UpdateReport(report, List.of());
  }

  @Override
  public UpdateResults keptUpdates() {
    return UpdateResults.NONE;
  }

  @Override
  public Upgrade draftUpgrade(List<Target> targets, boolean offline) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Upgrade draftUndo(Upgrade upgrade) {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<Plan> plan(Scope scope, PlanOptions options) {
    planned.add(options);
    List<Operation> steps =
        List.of(
            new Recreate(Action.RECREATE, "web-1", "environment.MODE"),
            new Recreate(Action.CREATE, "jobs-1", "it has no container"));
    return report.stacks().stream()
        .filter(stack ->
            scope.stacks().contains(stack.id().name()) && scope.hosts().contains(stack.id().host()))
        .map(stack ->
            new Plan(
                stack,
                options,
                "basis " + planned.size(),
                steps,
                List.of(),
                List.of("A revert does not undo writes to a volume.")))
        .toList();
  }

  @Override
  public SyncOutcome apply(Plan plan, Timing timing, SyncListener listener) {
    applied.add(plan);
    boolean succeeded = sync.apply(listener);
    return new SyncOutcome(
        succeeded, succeeded ? "It is in sync." : "web-1 did not become healthy.", plan.before());
  }

  @Override
  public Backups backups() {
    throw new UnsupportedOperationException("This fleet has no backups.");
  }

  @Override
  public Map<StackId, List<Finding>> ownFiles(Scope scope) {
    return Map.of();
  }

  @Override
  public Survey survey() {
    throw new UnsupportedOperationException("This fleet has no names or GPUs.");
  }

  @Override
  public SourceEdit draftKeeping(StackId stack, String field) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Adoption draftAdoption(AdoptRequest request) {
    throw new UnsupportedOperationException();
  }

  @Override
  public EnvDraft draftEnvFile(StackId stack) {
    throw new UnsupportedOperationException();
  }

  @Override
  public JsonNode snapshot(Scope scope) {
    return Json.object();
  }

  @Override
  public Console console() {
    throw new UnsupportedOperationException("This fleet has no containers.");
  }

  @Override
  public void watch(WatchListener listener) {
    watcher = listener;
  }

  @Override
  public void close() {
    closed = true;
  }

  @Override
  public StackEditor editor(StackId stack) {
    throw new UnsupportedOperationException();
  }
}
