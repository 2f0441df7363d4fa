package dev.driftline.fleet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.state.BindMount;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.Slashes;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.WorkspaceEditor;
import dev.driftline.desired.edit.WorkspaceEdits;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.plan.Timing;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.scan.Selection;
import dev.driftline.fleet.sync.SyncOutcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves a stack with its data to another host, as four changes in one plan: stop and back up,
 * restore there, edit the workspace, and retire what is left here. Until the edit, a failure starts
 * it again where it was.
 */
record Mover(
    Fleet fleet,
    StackId stack,
    String toHost,
    Function<Workspace, Fleet> fleets,
    Computer computer) {
  /** One line of the whole plan. {@code stage} counts from 0. */
  private record Line(int stage, Action action, String target, String reason)
      implements Operation {}

  Plan plan(PlanOptions options) {
    Plan leaving = leaving(options);
    if (!leaving.leftAlone().isEmpty() || leaving.before().sync() == SyncState.UNKNOWN) {
      return Plan.none(leaving.before(), options, leaving.leftAlone());
    }
    Plan arriving = arriving(options, leaving.foreseenBackup());
    if (arriving.before().sync() == SyncState.UNKNOWN || !arriving.leftAlone().isEmpty()) {
      return Plan.none(
          leaving.before(),
          options,
          arriving.leftAlone().isEmpty() ? arriving.before().findings() : arriving.leftAlone());
    }
    if (arriving.before().sync() != SyncState.MISSING) {
      throw new DriftlineException(
          toHost + " already has containers of " + stack.name() + ". Remove them first.");
    }
    Plan retiring = retiring(options);
    List<Operation> lines =
        Stream.of(
                lines(0, leaving),
                lines(1, arriving),
                Stream.<Operation>of(
                    new Line(
                        2,
                        Action.UPDATE,
                        "workspace",
                        stack.name() + " belongs on " + toHost + " in place of " + stack.host())),
                lines(3, retiring))
            .flatMap(each -> each)
            .toList();
    List<String> skipped = config(fleet.workspace(), stack.host()).backup().skip();
    List<String> cautions =
        Stream.of(
                leaving.cautions().stream(),
                arriving.cautions().stream(),
                Stream.of(
                    "Only what a backup holds moves. Read-only mounts that the source lacks%s stay behind."
                        .formatted(
                            skipped.isEmpty() ? "" : ", and " + String.join(", ", skipped) + ","),
                    "The volumes, folders and backups on "
                        + stack.host()
                        + " stay where they are."))
            .flatMap(each -> each)
            .distinct()
            .toList();
    return new Plan(
        leaving.before(), options, leaving.basis() + arriving.basis(), lines, List.of(), cautions);
  }

  SyncOutcome apply(Plan plan, Timing timing, SyncListener listener) {
    fleet.workspace().requireWritable(toHost);
    PlanOptions options = plan.options();
    if (!plan(options).basis().equals(plan.basis())) {
      return new SyncOutcome(
          false,
          "Nothing was changed: the files or the hosts are no longer as they were when the plan was made. Plan again.",
          plan.before());
    }
    Plan leaving = leaving(options);
    SyncOutcome left = fleet.apply(leaving, stage(0, leaving, plan, listener));
    if (!left.succeeded()) {
      return goBack(leaving, left.message());
    }
    Fleet moved = fleets.apply(movedWorkspace());
    try {
      Plan arriving =
          arriving(
              options,
              leaving.foreseenBackup() == null
                  ? null
                  : Backup.among(fleet.backups().list(stack), Backup.LATEST, stack));
      SyncOutcome arrived = moved.apply(arriving, timing, stage(1, arriving, plan, listener));
      if (!arrived.succeeded()) {
        throw new DriftlineException(arrived.message());
      }
      Step edit = new Step(first(2, plan), listener);
      WorkspaceEditor.change(file(), computer, this::edit);
      edit.report(StepState.DONE, "");
    } catch (DriftlineException e) {
      // Two copies must not run, so it starts here only once it is gone from there.
      SyncOutcome gone =
          moved.apply(
              moved
                  .plan(
                      Scope.of(there()),
                      PlanOptions.of(Flag.ACCEPT_NO_BACKUP).toward(new Goal.Down()))
                  .getFirst(),
              SyncListener.SILENT);
      return gone.succeeded()
          ? goBack(leaving, e.getMessage())
          : new SyncOutcome(
              false,
              e.getMessage()
                  + " It stays stopped on "
                  + stack.host()
                  + ", as it may still run on "
                  + toHost
                  + ". "
                  + gone.message(),
              left.after());
    }
    Plan retiring = retiring(options);
    SyncOutcome retired = fleet.apply(retiring, stage(3, retiring, plan, listener));
    return new SyncOutcome(
        true,
        stack.name()
            + " runs on "
            + toHost
            + " with its data. The old data stays on "
            + stack.host()
            + "."
            + (retired.succeeded() ? "" : " So do its stopped containers: " + retired.message()),
        retired.after());
  }

  private Plan leaving(PlanOptions options) {
    return fleet.plan(Scope.of(stack), options.toward(new Goal.BackedUp(true))).getFirst();
  }

  private Plan arriving(PlanOptions options, @Nullable Backup backup) {
    return fleets
        .apply(movedWorkspace())
        .plan(
            Scope.of(there()),
            backup == null
                ? options.toward(new Goal.Declared())
                : options.toward(new Goal.Restored(backup.id(), stack.host())).restoring(backup))
        .getFirst();
  }

  private Plan retiring(PlanOptions options) {
    return fleet.plan(Scope.of(stack), options.toward(new Goal.Down())).getFirst();
  }

  private SyncOutcome goBack(Plan leaving, String why) {
    List<String> stopped =
        leaving.operations().reversed().stream()
            .filter(operation -> operation.action() == Action.STOP)
            .map(Operation::target)
            .toList();
    String result = "It runs on " + stack.host() + " again, and the workspace is unchanged.";
    try {
      fleet.console().power(stack.host(), stopped, Console.Power.START);
    } catch (DriftlineException e) {
      result =
          "It could not be started on "
              + stack.host()
              + " again, so sync it there. "
              + e.getMessage();
    }
    return new SyncOutcome(
        false, why + " " + result, fleet.read(Scope.of(stack)).stacks().getFirst());
  }

  private Workspace movedWorkspace() {
    if (fleet.workspace().stacks().stream().anyMatch(other -> other.id().equals(there()))) {
      throw new DriftlineException(
          stack.name() + " is on " + toHost + " already. Restore a backup there instead.");
    }
    Workspace moved = WorkspaceEditor.preview(file(), computer, this::edit);
    if (!config(moved, toHost)
        .environment()
        .equals(config(fleet.workspace(), stack.host()).environment())) {
      throw new DriftlineException(
          "Quote the values under the stack's overrides for "
              + stack.host()
              + ", so that they can be carried over as they are.");
    }
    return moved;
  }

  /** The old host's overrides go along, but for those about what ran there. */
  private void edit(WorkspaceEdits edits) {
    List<String> hosts =
        fleet.workspace().stacks().stream()
            .map(StackConfig::id)
            .filter(id -> id.name().equals(stack.name()))
            .map(id -> id.equals(stack) ? toHost : id.host())
            .toList();
    ObjectNode carried =
        edits.get("stacks", stack.name(), "overrides", stack.host()) instanceof ObjectNode own
            ? own.without(List.of("adopted", "holds", "take_over"))
            : Json.object();
    if (config(fleet.workspace(), stack.host()).remoteDir() == null) {
      folderOnHost().ifPresent(folder -> carried.put("remote_dir", folder));
    }
    if (!carried.isEmpty()) {
      edits.set(carried, "stacks", stack.name(), "overrides", toHost);
    }
    edits.remove("stacks", stack.name(), "overrides", stack.host());
    edits.set(Json.array(hosts), "stacks", stack.name(), "hosts");
  }

  /** Relative mounts are to lie on the new host where they lay on the old one. */
  private Optional<String> folderOnHost() {
    return Optional.ofNullable(fleet.backups().hosts().get(stack.host())).stream()
        .flatMap(host -> host.reader().inventory().containers().stream())
        .filter(container ->
            container
                .label(ComposeLabels.PROJECT)
                .equals(config(fleet.workspace(), stack.host()).project()))
        .flatMap(container ->
            Stream.of(container.label(ComposeLabels.WORKING_DIR))
                .filter(folder ->
                    !folder.isEmpty()
                        && BindMount.of(container).stream()
                            .anyMatch(bind -> Slashes.within(bind.source(), folder))))
        .findFirst();
  }

  private StackConfig config(Workspace workspace, String host) {
    return new Selection(workspace, Scope.of(new StackId(stack.name(), host)))
        .stacksOn(host)
        .getFirst();
  }

  private StackId there() {
    return new StackId(stack.name(), toHost);
  }

  private Path file() {
    return Objects.requireNonNull(fleet.workspace().file());
  }

  private static Stream<Operation> lines(int stage, Plan plan) {
    return plan.operations().stream()
        .map(operation ->
            new Line(
                stage,
                operation.action(),
                (operation.action() == Action.RESTORE ? "the backup" : operation.target())
                    + " on "
                    + plan.stack().host(),
                operation.reason()));
  }

  private static int first(int stage, Plan whole) {
    return (int) whole.operations().stream().filter(line -> ((Line) line).stage() < stage).count();
  }

  /**
   * A stage is planned again when its turn comes, and each of its steps then reports on the line
   * that stands for it.
   */
  private static SyncListener stage(int stage, Plan part, Plan whole, SyncListener listener) {
    List<Operation> lines = lines(stage, part).toList();
    return listener.renumbered(step ->
        IntStream.range(first(stage, whole), first(stage + 1, whole))
            .filter(at ->
                whole.operations().get(at).action() == lines.get(step).action()
                    && whole.operations().get(at).target().equals(lines.get(step).target()))
            .findFirst()
            .orElse(-1));
  }
}
