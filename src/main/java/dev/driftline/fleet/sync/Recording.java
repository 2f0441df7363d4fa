package dev.driftline.fleet.sync;

import dev.driftline.base.Computer;
import dev.driftline.base.Faults;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.history.History;
import dev.driftline.feature.history.RestorePoint;
import dev.driftline.feature.history.State;
import dev.driftline.fleet.scan.HostAssessor;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.scan.HostScan.Verdict;
import dev.driftline.fleet.scan.Rollback;
import dev.driftline.mode.api.DeployedImage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes one sync into the history. A store that fails costs a warning, never the sync. */
final class Recording implements SyncListener {
  private final History history;
  private final Plan plan;
  private final Entry.Start start;
  private final SyncListener listener;
  private final Map<Integer, StepState> states = new ConcurrentHashMap<>();
  private final SecretNames names;
  private final @Nullable State before;
  private String warning = "";
  private long id;
  private @Nullable String trouble;

  /**
   * Adds the entry at once, so that a sync that is killed still leaves a trace and can be undone.
   */
  Recording(
      History history,
      Plan plan,
      Verdict now,
      SecretNames names,
      Computer computer,
      SyncListener listener) {
    this.names = names;
    this.history = history;
    this.plan = plan;
    this.listener = listener;
    this.start =
        new Entry.Start(
            history.workspace(),
            plan.stack(),
            purpose(plan.options()),
            List.copyOf(new TreeSet<>(plan.options().services())),
            computer.user(),
            now(),
            Optional.ofNullable(plan.before().details().revision())
                .map(revision -> revision.commit().id())
                .orElse(null),
            plan.options().goal() instanceof Goal.Rollback target ? target : null);
    RunningState.Found found = running(now).orElse(null);
    before = found == null ? null : found.state();
    attempt(() ->
        id =
            history.add(
                new Entry(
                    0,
                    start,
                    Entry.Outcome.UNFINISHED,
                    null,
                    "It is still running, or Driftline was stopped before it ended.",
                    lines(),
                    List.of(),
                    null,
                    before),
                found == null ? null : found.point()));
  }

  private Optional<RunningState.Found> running(Verdict now) {
    try {
      return new RunningState(now, names)
          .find(
              history,
              plan.options().prune() || start.purpose() == Entry.Purpose.DOWN,
              plan.options().has(PlanOptions.Flag.REPLACE_STRAYS));
    } catch (RuntimeException e) {
      String why = now.secrets().text(Faults.describe(e));
      warning = " Warning: what ran before could not be recorded, so this cannot be undone. " + why;
      RestorePoint point = RestorePoint.unrecorded(why);
      return Optional.of(new RunningState.Found(State.of(point, List.of(), null), point));
    }
  }

  /** {@code ran} says that no operation failed. Returns the outcome, with any warning. */
  SyncOutcome end(SyncOutcome outcome, boolean ran, HostScan after) {
    attempt(() -> {
      Verdict verdict = after.verdicts().getFirst();
      List<DeployedImage> images = verdict.images(verdict.report(), after.state());
      StackRead files = verdict.source().read();
      RestorePoint configuration = null;
      String point = null;
      if (ran
          && start.purpose() != Entry.Purpose.DOWN
          && !files.config().parked()
          && !verdict.mode().spansHosts()
          && runsAsDeclared(verdict.report())) {
        State state =
            Optional.ofNullable(verdict.source().assessor())
                .map(HostAssessor::rollback)
                .map(Rollback::state)
                .orElse(null);
        if (state == null) {
          configuration = RestorePoint.of(files.project(), files.config().mode(), names);
          state = State.of(configuration, images, start.commit());
        }
        point = state.point();
        images = state.images();
      }
      Entry.Outcome word =
          outcome.succeeded()
              ? Entry.Outcome.SUCCEEDED
              : (ran ? Entry.Outcome.PARTIAL : Entry.Outcome.FAILED);
      history.complete(
          new Entry(id, start, word, now(), kept(outcome, files), lines(), images, point, before),
          configuration);
    });
    String more =
        trouble == null ? warning : " Warning: the history could not record this. " + trouble;
    return new SyncOutcome(outcome.succeeded(), outcome.message() + more, outcome.after());
  }

  @Override
  public void step(int step, StepState state, String detail) {
    states.put(step, state);
    listener.step(step, state, detail);
  }

  @Override
  public void output(int step, String line) {
    listener.output(step, line);
  }

  @Override
  public boolean confirmRevert(String question) {
    return listener.confirmRevert(question);
  }

  @Override
  public boolean cancelled() {
    return listener.cancelled();
  }

  String backupId() {
    return Entry.backupId(start, id);
  }

  /** For a sync that failed: what it changed for good, and what it did not get to. */
  String standing() {
    return listed(" Changed, and not undone: ", StepState.DONE)
        + listed(" Undone: ", StepState.REVERTED)
        + listed(" Not changed: ", StepState.SKIPPED);
  }

  /** The words of an engine or a build may quote files that must stay on their host. */
  private String kept(SyncOutcome outcome, StackRead read) {
    return outcome.succeeded() || !read.files().isOnHost()
        ? outcome.message()
        : "The cause is not kept, as it may quote the host's files." + standing();
  }

  private String listed(String lead, StepState state) {
    String targets =
        lines().stream()
            .filter(line -> line.changesStack() && line.state().equals(state.word()))
            .map(Entry.Line::target)
            .distinct()
            .collect(Collectors.joining(", "));
    return targets.isEmpty() ? "" : lead + targets + ".";
  }

  /** Orphans do not count, as they are no part of the configuration. */
  private static boolean runsAsDeclared(StackReport stack) {
    return stack.sync() != SyncState.UNKNOWN
        && stack.findings().stream()
            .noneMatch(finding -> finding.isDrift() && finding.kind() != Kind.ORPHAN);
  }

  private List<Entry.Line> lines() {
    List<Entry.Line> lines = new ArrayList<>();
    for (Operation operation : plan.operations()) {
      lines.add(
          new Entry.Line(
              operation.action().word(),
              operation.target(),
              operation.reason(),
              states.getOrDefault(lines.size(), StepState.QUEUED).word()));
    }
    return lines;
  }

  private void attempt(Runnable write) {
    try {
      if (trouble == null) {
        write.run();
      }
    } catch (RuntimeException e) {
      trouble = Faults.describe(e);
    }
  }

  private static Entry.Purpose purpose(PlanOptions options) {
    return switch (options.goal()) {
      case Goal.Declared _ -> options.redeploy() ? Entry.Purpose.REDEPLOY : Entry.Purpose.SYNC;
      case Goal.Down _ -> Entry.Purpose.DOWN;
      case Goal.BackedUp _ -> Entry.Purpose.BACKUP;
      case Goal.Restored _, Goal.Moved _ -> Entry.Purpose.RESTORE;
      case Goal.Rollback _ -> Entry.Purpose.ROLLBACK;
    };
  }

  private static Instant now() {
    return Instant.now().truncatedTo(java.time.temporal.ChronoUnit.SECONDS);
  }
}
