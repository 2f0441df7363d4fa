package dev.driftline.fleet.sync;

import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.BackupStore;
import dev.driftline.base.Amounts;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.apply.HeldLock;
import dev.driftline.drift.apply.StackLock;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.Timing;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.secrets.ReportMasking;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.feature.history.History;
import dev.driftline.fleet.scan.BeforeSync;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.scan.HostScan.Verdict;
import dev.driftline.fleet.scan.RolledBack;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.scan.Selection;
import dev.driftline.mode.Modes;
import dev.driftline.mode.api.HostAccess;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Applies a plan under the stack's lock if it still holds, and says how the stack stands
 * afterwards.
 */
public final class Syncer {
  private final Workspace workspace;
  private final BiFunction<StackId, Goal, Supplier<HostScan>> readings;
  private final Function<StackId, BackupStore> backups;
  private final Computer computer;

  public Syncer(
      Workspace workspace,
      BiFunction<StackId, Goal, Supplier<HostScan>> readings,
      Function<StackId, BackupStore> backups,
      Computer computer) {
    this.backups = backups;
    this.computer = computer;
    this.workspace = workspace;
    this.readings = readings;
  }

  public SyncOutcome apply(Plan plan, Host.Live host, Timing timing, SyncListener listener) {
    if (plan.before().details().isPreview()) {
      return refused(
          plan, listener, "Nothing was changed: this is a preview of another ref.", plan.before());
    }
    if (plan.operations().isEmpty()) {
      return withNothingToDo(plan, host, listener);
    }
    Supplier<HostScan> reading = readings.apply(plan.stack(), plan.options().goal());
    StackLock lock = lock(plan.stack(), host, listener);
    HeldLock held;
    try {
      held = lock.take(computer);
    } catch (DriftlineException e) {
      StackReport now = reading.get().verdicts().getFirst().report();
      return refused(plan, listener, "Nothing was changed. " + e.getMessage(), now);
    }
    try (held) {
      Verdict now = reading.get().verdicts().getFirst();
      return objection(plan, now)
          .map(why -> refused(plan, listener, why, now.report()))
          .map(refusal -> lock.waited() ? refusal.asOvertaken() : refusal)
          .orElseGet(() -> byTheFiles(plan, run(plan, now, reading, host, held, timing, listener)));
    }
  }

  /** It takes no lock, but clears that of a sync that died after its last change. */
  private SyncOutcome withNothingToDo(Plan plan, Host.Live host, SyncListener listener) {
    if (plan.before().sync() == SyncState.UNKNOWN || workspace.readOnly(host.name()).isPresent()) {
      return outcome(plan, plan.before());
    }
    StackLock lock = lock(plan.stack(), host, listener);
    try {
      lock.clear();
    } catch (DriftlineException e) {
      if (lock.waited()) {
        return new SyncOutcome(false, "Nothing was changed. " + e.getMessage(), plan.before());
      }
    }
    if (!lock.waited()) {
      return outcome(plan, plan.before());
    }
    Verdict now = readings.apply(plan.stack(), plan.options().goal()).get().verdicts().getFirst();
    return objection(plan, now)
        .map(why -> refused(plan, listener, why, now.report()).asOvertaken())
        .orElseGet(() -> byTheFiles(plan, outcome(plan, now.report())));
  }

  private StackLock lock(StackId stack, Host.Live host, SyncListener listener) {
    StackConfig config = config(stack);
    return new StackLock(
        Modes.of(config).lock(host.engine(), config.project()), stack.toString(), listener);
  }

  /** Every change to a host passes through here, and so into the history. */
  private SyncOutcome run(
      Plan plan,
      Verdict now,
      Supplier<HostScan> reading,
      Host.Live host,
      HeldLock lock,
      Timing timing,
      SyncListener listener) {
    Recording recording =
        new Recording(
            new History(computer, workspace.file()).of(now.source().read().config(), host.engine()),
            plan,
            now,
            new SecretNames(workspace.secretPatterns()),
            computer,
            listener);
    String failure = null;
    try {
      SyncListener masked = new ReportMasking(now.secrets()).listener(recording);
      HostAccess access =
          new HostAccess(
              lock.guard(host.engine()),
              host.files(),
              recording.backupId(),
              other -> backups.apply(new StackId(plan.stack().name(), other)),
              timing);
      change(plan, now, reading, access, new WhileLocked(lock, masked));
      RolledBack.record(plan.options().goal(), now.source(), access.engine());
    } catch (DriftlineException e) {
      failure = now.secrets().text(e.getMessage()) + recording.standing();
    }
    HostScan after = reading.get();
    StackReport report = after.verdicts().getFirst().report();
    if (failure != null) {
      if (report.sync() != SyncState.UNKNOWN) { // a host that hangs is not asked again
        lock.recheck();
      }
      failure = lock.lost() ? HeldLock.LOST : failure;
    }
    return recording.end(
        failure == null
            ? withBackup(outcome(plan, report), recording.backupId(), after)
            : new SyncOutcome(false, failure, report),
        failure == null,
        after);
  }

  private void change(
      Plan plan,
      Verdict first,
      Supplier<HostScan> reading,
      HostAccess access,
      SyncListener listener) {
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
    now.assessment().apply(rest, access, later);
    if (!now.mode().makesContainers()) {
      soak(reading, access.timing().soak(), new Step(plan.operations().size() - 1, listener));
    }
  }

  /** For a mode whose own tool has rolled it out, and which cannot go back. */
  private static void soak(Supplier<HostScan> reading, Duration soak, Step step) {
    for (Instant end = Instant.now().plus(soak); Instant.now().isBefore(end); ) {
      step.doing("soaking, " + Duration.between(Instant.now(), end).toSeconds() + " s left");
      step.pause(Duration.ofSeconds(2));
      StackReport now = reading.get().verdicts().getFirst().report();
      if (now.health() == Health.DEGRADED) {
        step.report(StepState.FAILED, "It degraded while it was watched.");
        throw new SyncFailure(now.id() + " degraded while it was watched.");
      }
      step.report(StepState.DONE, "");
    }
  }

  private static Optional<String> objection(Plan plan, Verdict now) {
    if (now.report().sync() == SyncState.UNKNOWN) {
      return Optional.of("Nothing was changed. " + cause(now.report()));
    }
    return now.assessment().supports(BeforeSync.rest(plan))
        ? Optional.empty()
        : Optional.of(
            "Nothing was changed: the files or the host are no longer as they were when the plan was made. Plan again.");
  }

  private SyncOutcome withBackup(SyncOutcome outcome, String id, HostScan after) {
    return Stream.ofNullable(after.state())
        .flatMap(host ->
            Backup.in(host.inventory().volumes(), config(outcome.after().id()).project()).stream())
        .filter(backup -> backup.id().equals(id))
        .findFirst()
        .map(backup ->
            new SyncOutcome(
                outcome.succeeded(),
                "%s %s in backup %s (%s)."
                    .formatted(
                        outcome.message(),
                        backup.cause() == Backup.Cause.MANUAL ? "It is" : "The data from before is",
                        id,
                        Amounts.roughBytes(backup.bytes())),
                outcome.after()))
        .orElse(outcome);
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
    if (untouched
        && !plan.leftAlone().isEmpty()
        && (plan.options().goal().onlyData() || plan.options().restored() != null)) {
      return new SyncOutcome(
          false, "Nothing could be changed. " + plan.leftAlone().getFirst().message(), after);
    }
    if (plan.options().goal().onlyData()) {
      return new SyncOutcome(
          true,
          plan.options().restored() != null
              ? plan.stack() + " runs on the data of backup " + plan.options().restored().id() + "."
              : (plan.foreseenBackup() == null
                  ? plan.stack() + " has no data to back up."
                  : "The data of " + plan.stack() + " is backed up."),
          after);
    }
    if (asked != null && asked.sync() != SyncState.IN_SYNC) {

      return new SyncOutcome(
          false,
          (untouched ? "Nothing could be changed; " : "The plan ran, but ") + "drift remains.",
          after);
    }
    ContainerReport failing = Modes.of(config(plan.stack())).failing(plan, after).orElse(null);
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
    if (options.goal() instanceof Goal.Rollback target) {
      String exceptions =
          plan.leftAlone().stream()
              .filter(finding -> finding.kind() == Kind.STOPPED)
              .map(finding -> " " + finding.message())
              .collect(Collectors.joining());
      return new SyncOutcome(
          true,
          plan.stack()
              + (untouched ? " is already at " : " is back at ")
              + target.describe()
              + (exceptions.isEmpty() ? "." : ", but only in part." + exceptions)
              + (untouched
                  ? ""
                  : (options.restored() != null
                      ? " It runs on the data of backup " + options.restored().id() + "."
                      : " Its data was not restored.")),
          after);
    }
    String subject =
        options.services().isEmpty()
            ? plan.stack().toString()
            : String.join(", ", new TreeSet<>(options.services())) + " of " + plan.stack();
    List<String> held = asked == null ? List.of() : asked.held();
    return new SyncOutcome(
        true,
        subject
            + (untouched ? " is already in sync" : " is in sync")
            + (held.isEmpty() ? "." : ", but for what is held: " + String.join(", ", held) + "."),
        after);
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

  private StackConfig config(StackId stack) {
    return new Selection(workspace, Scope.of(stack)).stacksOn(stack.host()).getFirst();
  }
}
