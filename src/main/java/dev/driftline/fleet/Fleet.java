package dev.driftline.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.watch.WatchListener;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.Timing;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Report;
import dev.driftline.feature.adopt.AdoptRequest;
import dev.driftline.feature.adopt.Adoption;
import dev.driftline.feature.updates.UpdateResults;
import dev.driftline.fleet.editor.StackEditor;
import dev.driftline.fleet.scan.EnvDraft;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.fleet.updates.Target;
import dev.driftline.fleet.updates.UpdateReport;
import dev.driftline.fleet.updates.Upgrade;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * The hosts and stacks of one workspace. Methods block, and may be called from several threads. All
 * that they return has its secrets masked. A failing host or source is part of the answer; only a
 * wrong question, such as an unknown stack's name, throws a {@link DriftlineException}.
 */
public interface Fleet extends AutoCloseable {
  Workspace workspace();

  /** The workspace, with the stacks that its hosts revealed when they were last read. */
  default Workspace known() {
    return workspace();
  }

  /**
   * As {@link #known}, after a fresh look. {@code failed} gets each host that could not be read,
   * and why.
   */
  default Workspace discover(Scope scope, BiConsumer<String, String> failed) {
    return known();
  }

  /** Whether this is a snapshot or the demo, where plans can be read but not applied. */
  boolean recorded();

  /**
   * Reads the hosts in parallel. Until the last one ends, {@code progress} gets the report so far.
   */
  Report read(Scope scope, Consumer<Report> progress);

  default Report read(Scope scope) {
    return read(scope, report -> {});
  }

  /** As a read of one host, but of only what has changed there, once {@link #watch} says so. */
  default Report catchUp(String host) {
    return read(Scope.onHost(host));
  }

  /**
   * Reads as {@link #read} does, and asks the registries for newer images. Later reads note the
   * offers too.
   */
  UpdateReport checkForUpdates(Scope scope);

  /** What the checks so far have found. */
  UpdateResults keptUpdates();

  /**
   * Throws, with what to do instead, if a tag cannot be written. When {@code offline}, there is no
   * preview.
   */
  Upgrade draftUpgrade(List<Target> targets, boolean offline);

  /** The edits that give the services of an upgrade their earlier images. */
  Upgrade draftUndo(Upgrade upgrade);

  /** A plan for each declared or discovered stack and host in scope, from a fresh read. */
  List<Plan> plan(Scope scope, PlanOptions options);

  /** Fails without a change if the files or the objects differ from when the plan was made. */
  SyncOutcome apply(Plan plan, Timing timing, SyncListener listener);

  default SyncOutcome apply(Plan plan, SyncListener listener) {
    return apply(plan, Timing.DEFAULT, listener);
  }

  /** The env file that git lacks for a stack, from what runs. Throws if it lacks none. */
  EnvDraft draftEnvFile(StackId stack);

  /**
   * The edit that gives a differing field its live value. Throws, with what to do instead, if none
   * is safe.
   */
  SourceEdit draftKeeping(StackId stack, String field);

  /** A stack's files, to view and to edit. */
  StackEditor editor(StackId stack);

  /** A stack for an unmanaged project or container. Nothing is written yet. */
  Adoption draftAdoption(AdoptRequest request);

  /** The hosts' state, as a snapshot file holds it. */
  JsonNode snapshot(Scope scope);

  Backups backups();

  /**
   * Notes on what each container has written outside its mounts. They are no part of a read, as the
   * engine walks a whole image to tell.
   */
  Map<StackId, List<Finding>> ownFiles(Scope scope);

  /** Who answers to a name, and who holds a GPU. */
  Survey survey();

  /** Logs, raw inspect, start and stop. */
  Console console();

  /**
   * From now until the fleet is closed, says which host to read again. It does not block. Call it
   * before the first read, from which it learns the files to watch. A recording never changes.
   */
  void watch(WatchListener listener);

  @Override
  void close();
}
