package dev.driftline.app.ui.sync;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.state.Words;
import dev.driftline.app.ui.sync.BatchEntry.State;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.Timing;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.Batch;
import dev.driftline.fleet.sync.FollowUp;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.fleet.sync.SyncResult;
import dev.driftline.mode.Modes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/**
 * Several syncs from one confirmation: side by side as a {@link Batch}, up to the first failure.
 */
public final class BatchViewModel {
  /** How far the batch has come. */
  public enum Phase {
    CLOSED,
    PLANNING,
    REVIEW,
    RUNNING,
    ENDED
  }

  private final FleetViewModel fleet;
  private final SyncViewModel sync;
  private final Threads threads;
  private final ObjectProperty<Phase> phase = new SimpleObjectProperty<>(Phase.CLOSED);
  private final ObjectProperty<List<BatchEntry>> entries = new SimpleObjectProperty<>(List.of());
  private final StringProperty summary = new SimpleStringProperty("");
  private final List<SyncResult> results = new ArrayList<>();
  private volatile boolean cancelled;
  private long latestPlan;

  public BatchViewModel(FleetViewModel fleet, SyncViewModel sync, Threads threads) {
    this.fleet = fleet;
    this.sync = sync;
    this.threads = threads;
    fleet
        .fleet()
        .subscribe((before, after) -> {
          if (phase.get() != Phase.ENDED) {
            dismiss(); // plans belong to the fleet that made them
          }
        });
  }

  SyncViewModel sync() {
    return sync;
  }

  public ObservableValue<Phase> phase() {
    return phase;
  }

  ObservableValue<List<BatchEntry>> entries() {
    return entries;
  }

  ObservableValue<String> summary() {
    return summary;
  }

  /** Opens the plans. Nothing changes before {@link #confirm}. */
  public void plan(Set<StackId> stacks) {
    plan(stacks.stream().collect(Collectors.toMap(stack -> stack, _ -> PlanOptions.SYNC)));
  }

  /** Likewise, where each stack has options of its own. */
  public void plan(Map<StackId, PlanOptions> stacks) {
    Fleet current = fleet.fleet().getValue();
    if (current == null || stacks.isEmpty() || phase.get() == Phase.RUNNING) {
      return;
    }
    long turn = ++latestPlan;
    entries.set(List.of());
    summary.set("Reading the hosts and the files…");
    phase.set(Phase.PLANNING);
    threads.run(
        () -> plans(current, stacks),
        plans -> {
          if (turn == latestPlan) {
            review(plans);
          }
        },
        error -> {
          if (turn == latestPlan) {
            end(error.getMessage());
          }
        });
  }

  boolean canConfirm() {
    return phase.get() == Phase.REVIEW
        && count(State.QUEUED) > 0
        && count(State.CANNOT_BE_SYNCED) == 0
        && !fleet.isRecorded()
        && sync.activity().getValue().isEmpty();
  }

  /** Runs the very plans that are shown. */
  void confirm() {
    Fleet current = fleet.fleet().getValue();
    if (!canConfirm() || current == null) {
      return;
    }
    List<Plan> plans =
        entries.get().stream()
            .filter(entry -> entry.state() == State.QUEUED)
            .map(BatchEntry::plan)
            .toList();
    Timing timing = sync.timing().get();
    cancelled = false;
    phase.set(Phase.RUNNING);
    summary.set("Syncing " + Words.count(plans.size(), "stack") + "…");
    sync.dismiss();
    sync.begin(
        plans.stream().map(plan -> plan.stack().host()).collect(Collectors.toSet()),
        new SyncViewModel.Activity(Words.count(plans.size(), "stack"), this::cancel));
    threads.run(
        () ->
            new Batch(plans).run(timing, (plan, own) -> apply(current, plan, own), () -> cancelled),
        this::ended,
        error -> {
          sync.finish(false);
          end(error.getMessage());
        });
  }

  /** Undoes what has not settled, and skips the rest. */
  void cancel() {
    cancelled = true;
    summary.set("Cancelling…");
    entries.get().stream()
        .flatMap(entry -> Stream.ofNullable(entry.run()))
        .forEach(SyncRun::cancel);
  }

  public void dismiss() {
    if (phase.get() != Phase.RUNNING) {
      latestPlan++;
      phase.set(Phase.CLOSED);
    }
  }

  public List<Plan> plans() {
    return entries.get().stream().map(BatchEntry::plan).toList();
  }

  /** Whether every stack is now as its plan asked. */
  public boolean isSettled() {
    return !entries.get().isEmpty()
        && count(State.DONE) + count(State.NOTHING_TO_DO) == entries.get().size();
  }

  long count(State state) {
    return entries.get().stream().filter(entry -> entry.state() == state).count();
  }

  private static List<Plan> plans(Fleet fleet, Map<StackId, PlanOptions> stacks) {
    Map<PlanOptions, Set<StackId>> alike =
        stacks.keySet().stream()
            .collect(
                Collectors.groupingBy(
                    stack -> Objects.requireNonNull(stacks.get(stack)),
                    LinkedHashMap::new,
                    Collectors.toSet()));
    List<String> order = List.copyOf(fleet.workspace().hosts().keySet());
    return alike.entrySet().stream()
        .flatMap(group -> plans(fleet, group.getValue(), group.getKey()))
        .sorted(Comparator.comparingInt(plan -> order.indexOf(plan.stack().host())))
        .toList();
  }

  private static Stream<Plan> plans(Fleet fleet, Set<StackId> stacks, PlanOptions options) {
    Set<String> names = stacks.stream().map(StackId::name).collect(Collectors.toSet());
    Set<String> hosts = stacks.stream().map(StackId::host).collect(Collectors.toSet());
    // One Uncloud deploy serves all of a stack's machines, whichever it is listed under.
    Set<StackId> clustered =
        fleet.known().stacks().stream()
            .filter(stack -> Modes.of(stack).spansHosts())
            .map(StackConfig::id)
            .collect(Collectors.toSet());
    return fleet.plan(new Scope(names, hosts, Set.of()), options).stream()
        .filter(plan -> stacks.contains(plan.stack()) || clustered.contains(plan.stack()));
  }

  private void review(List<Plan> plans) {
    entries.set(
        plans.stream()
            .map(plan ->
                BatchEntry.of(
                    plan,
                    fleet
                        .readOnly(plan.stack().host())
                        .or(() ->
                            Optional.of("A preview cannot be applied.")
                                .filter(_ -> plan.before().details().isPreview()))))
            .toList());
    if (count(State.CANNOT_BE_SYNCED) > 0) {
      summary.set(
          Words.count(count(State.CANNOT_BE_SYNCED), "stack")
              + " cannot be synced. Select the others, and plan again.");
    } else {
      summary.set(
          fleet.isRecorded()
              ? "A recorded fleet cannot be changed."
              : "Nothing changes until you apply. Independent stacks run side by side, and each goes to one host first. A failure stops what has not begun.");
    }
    phase.set(Phase.REVIEW);
  }

  /** Off the window's thread. */
  private SyncResult apply(Fleet current, Plan plan, Timing timing) {
    SyncRun run = new SyncRun(plan, threads.ui());
    threads
        .ui()
        .execute(() -> {
          if (cancelled) {
            run.cancel();
          }
          update(new BatchEntry(plan, State.RUNNING, "", run));
        });
    SyncOutcome outcome = current.apply(plan, timing, run);
    threads
        .ui()
        .execute(() -> {
          run.settle();
          fleet.update(outcome.after());
          update(
              new BatchEntry(
                  plan, outcome.succeeded() ? State.DONE : State.FAILED, outcome.message(), run));
        });
    return new SyncResult(plan, outcome, run.finalStates());
  }

  private void ended(List<SyncResult> all) {
    results.clear();
    results.addAll(all);
    Optional<SyncResult> stopped =
        all.stream()
            .filter(
                result -> result.failed() || (!result.outcome().succeeded() && !result.changed()))
            .min(Comparator.comparing(result -> !result.failed()));
    sync.finish(count(State.DONE) == all.size());
    end(
        cancelled
            ? "Cancelled."
            : stopped
                .map(result -> "Stopped at " + result.plan().stack() + ".")
                .orElse("Finished: " + Words.count(count(State.DONE), "stack") + " synced."));
    if (!cancelled && stopped.isEmpty()) {
      followUp();
    }
  }

  /** One stack's changes may have unblocked or outdated another. */
  private void followUp() {
    Fleet current = fleet.fleet().getValue();
    List<SyncResult> round = new ArrayList<>(results);
    entries.get().stream()
        .filter(entry -> entry.plan().operations().isEmpty())
        .map(BatchEntry::plan)
        .forEach(plan ->
            round.add(
                new SyncResult(
                    plan,
                    new SyncOutcome(plan.leftAlone().isEmpty(), "", plan.before()),
                    List.of())));
    long turn = ++latestPlan;
    threads.run(
        () -> current == null ? List.<Plan>of() : new FollowUp(current::plan).after(round),
        plans -> {
          if (turn == latestPlan && !plans.isEmpty()) {
            review(plans);
            summary.set(
                "After those changes, there is more to do. Nothing changes until you apply.");
          }
        },
        error -> fleet.notice().set(error.getMessage()));
  }

  private void end(String text) {
    long left = count(State.QUEUED);
    entries.set(
        entries.get().stream()
            .map(entry -> entry.state() == State.QUEUED ? entry.moved(State.SKIPPED, "") : entry)
            .toList());
    summary.set(left == 0 ? text : text + " " + Words.count(left, "stack") + " skipped.");
    phase.set(Phase.ENDED);
  }

  private void update(BatchEntry next) {
    entries.set(
        entries.get().stream()
            .map(entry -> entry.plan().stack().equals(next.plan().stack()) ? next : entry)
            .toList());
  }
}
