package dev.driftline.fleet;

import dev.driftline.apply.StepState;
import dev.driftline.apply.SyncListener;
import dev.driftline.fleet.Visit.Verdict;
import dev.driftline.history.History;
import dev.driftline.model.Desk;
import dev.driftline.model.DriftlineException;
import dev.driftline.plan.Goal;
import dev.driftline.plan.Plan;
import dev.driftline.plan.PlanOptions;
import dev.driftline.report.ContainerReport;
import dev.driftline.report.Finding;
import dev.driftline.report.StackId;
import dev.driftline.report.StackReport;
import dev.driftline.report.SyncState;
import dev.driftline.secrets.ReportMasking;
import dev.driftline.secrets.SecretNames;
import dev.driftline.uncloud.Deployment;
import dev.driftline.workspace.Workspace;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Applies a plan if it still holds, and says how the stack stands afterwards. */
final class Syncer {
  private final Workspace workspace;
  private final BiFunction<StackId, Goal, Supplier<Visit>> readings;
  private final Desk desk;
  private final Set<StackId> underWay = ConcurrentHashMap.newKeySet();

  Syncer(Workspace workspace, BiFunction<StackId, Goal, Supplier<Visit>> readings, Desk desk) {
    this.desk = desk;
    this.workspace = workspace;
    this.readings = readings;
  }

  SyncOutcome apply(Plan plan, Host.Live host, SyncListener listener) {
    if (plan.before().details().isPreview()) {
      return refused(
          plan, listener, "Nothing was changed: this is a preview of another ref.", plan.before());
    }
    if (plan.operations().isEmpty()) {
      return outcome(plan, plan.before());
    }
    if (!underWay.add(plan.stack())) {
      return refused(
          plan, listener, "A sync of " + plan.stack() + " is already under way.", plan.before());
    }
    try {
      Supplier<Visit> reading = readings.apply(plan.stack(), plan.options().goal());
      Verdict now = reading.get().verdicts().getFirst();
      return objection(plan, now)
          .map(why -> refused(plan, listener, why, now.report()))
          .orElseGet(() -> byTheFiles(plan, run(plan, now, reading, host, listener)));
    } finally {
      underWay.remove(plan.stack());
    }
  }

  /** Every change to a host passes through here, and so into the history. */
  private SyncOutcome run(
      Plan plan, Verdict now, Supplier<Visit> reading, Host.Live host, SyncListener listener) {
    Recording recording = new Recording(new History(desk, workspace.file()), plan, desk, listener);
    String failure = null;
    try {
      change(plan, now, reading, host, new ReportMasking(now.secrets()).listener(recording));
    } catch (DriftlineException e) {
      failure = now.secrets().text(e.getMessage());
    }
    Visit after = reading.get();
    StackReport report = after.verdicts().getFirst().report();
    return recording.end(
        failure == null ? outcome(plan, report) : new SyncOutcome(false, failure, report),
        failure == null,
        after,
        new SecretNames(workspace.secretPatterns()));
  }

  private void change(
      Plan plan, Verdict first, Supplier<Visit> reading, Host.Live host, SyncListener listener) {
    BeforeSync before = new BeforeSync(first.source().files());
    Plan rest = BeforeSync.rest(plan);
    SyncListener later = before.after(listener);
    Verdict now = first;
    if (!before.commands().isEmpty()) {
      before.run(plan, listener);
      now = reading.get().verdicts().getFirst(); // a backup takes long, and may stop containers
      Optional<String> objection = objection(plan, now);
      if (objection.isPresent()) {
        throw new DriftlineException(refused(rest, later, objection.get(), now.report()).message());
      }
    }
    now.judgement().apply(rest, host.engine(), later);
  }

  private static Optional<String> objection(Plan plan, Verdict now) {
    if (now.report().sync() == SyncState.UNKNOWN) {
      return Optional.of("Nothing was changed. " + cause(now.report()));
    }
    return now.judgement().supports(BeforeSync.rest(plan))
        ? Optional.empty()
        : Optional.of(
            "Nothing was changed: the files or the host are no longer as they were when the plan was made. Plan again.");
  }

  /** A rollback is judged by its entry, but what the operator sees next is judged by the files. */
  private SyncOutcome byTheFiles(Plan plan, SyncOutcome outcome) {
    if (!(plan.options().goal() instanceof Goal.Rollback)) {
      return outcome;
    }
    StackReport after =
        readings
            .apply(outcome.after().id(), new Goal.Declared())
            .get()
            .verdicts()
            .getFirst()
            .report();
    return after.sync() == SyncState.UNKNOWN
        ? outcome
        : new SyncOutcome(outcome.succeeded(), outcome.message(), after);
  }

  private SyncOutcome outcome(Plan plan, StackReport after) {
    StackReport asked =
        new Selection(workspace, new Scope(Set.of(), Set.of(), plan.options().services()))
            .narrow(after)
            .orElse(null);
    if (after.sync() == SyncState.UNKNOWN) {
      return new SyncOutcome(
          false, "The state of " + plan.stack() + " is unknown. " + cause(after), after);
    }
    boolean untouched = plan.operations().isEmpty();
    if (plan.options().goal() instanceof Goal.Down) {
      return plan.leftAlone().isEmpty()
          ? new SyncOutcome(
              true,
              plan.stack()
                  + (untouched ? " is already down." : " is down, and its volumes are kept.")
                  + " A sync brings it back for as long as the workspace declares it.",
              after)
          : new SyncOutcome(
              false, "Nothing could be changed. " + plan.leftAlone().getFirst().message(), after);
    }
    if (asked != null && asked.sync() != SyncState.IN_SYNC) {

      return new SyncOutcome(
          false,
          (untouched ? "Nothing could be changed; " : "The plan ran, but ") + "drift remains.",
          after);
    }
    ContainerReport failing = Deployment.failing(plan, after).orElse(null);
    if (failing != null) {
      return new SyncOutcome(
          false, "The plan ran, but " + failing.name() + " is " + failing.status() + ".", after);
    }
    PlanOptions options = plan.options();
    if ((options.redeploy() || options.pull() || options.build()) && !plan.leftAlone().isEmpty()) {
      return new SyncOutcome(
          false,
          "Not all that was asked for could be done. " + plan.leftAlone().getFirst().message(),
          after);
    }
    if (options.goal() instanceof Goal.Rollback(long entry)) {
      return new SyncOutcome(
          true,
          plan.stack()
              + (untouched
                  ? " is already as entry " + entry + " left it."
                  : " is back at entry " + entry + ". Its data was not restored."),
          after);
    }
    String subject =
        options.services().isEmpty()
            ? plan.stack().toString()
            : String.join(", ", new TreeSet<>(options.services())) + " of " + plan.stack();
    return new SyncOutcome(
        true, subject + (untouched ? " is already in sync." : " is in sync."), after);
  }

  private static SyncOutcome refused(
      Plan plan, SyncListener listener, String message, StackReport report) {
    IntStream.range(0, plan.operations().size())
        .forEach(step -> listener.step(step, StepState.SKIPPED, ""));
    return new SyncOutcome(false, message, report);
  }

  private static String cause(StackReport unknown) {
    return unknown.findings().stream().findFirst().map(Finding::message).orElse("");
  }
}
