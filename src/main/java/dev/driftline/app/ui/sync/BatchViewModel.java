package dev.driftline.app.ui.sync;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.state.Words;
import dev.driftline.app.ui.sync.BatchEntry.State;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.FollowUp;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.fleet.sync.SyncResult;
import dev.driftline.mode.Modes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/**
 * Several syncs from one confirmation: host by host, up to the first failure. Each runs as any
 * other sync does, so it has the same progress, questions and guard on closing.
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
  private boolean cancelled;
  private long latestPlan;

  public BatchViewModel(FleetViewModel fleet, SyncViewModel sync, Threads threads) {
    this.fleet = fleet;
    this.sync = sync;
    this.threads = threads;
    fleet
        .fleet()
        .subscribe((before, after) -> {
          if (phase.get() == Phase.RUNNING) {
            end("Stopped, as the workspace changed.");
          } else if (phase.get() != Phase.ENDED) {
            dismiss(); // plans belong to the fleet that made them
          }
        });
    sync.phase()
        .subscribe(now -> {
          if (now.orElse(null) instanceof SyncPhase.Ended ended) {
            follow(ended);
          }
        });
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
        && sync.running().isEmpty();
  }

  /** Runs the very plans that are shown. */
  void confirm() {
    if (canConfirm()) {
      cancelled = false;
      results.clear();
      phase.set(Phase.RUNNING);
      runNext();
    }
  }

  /** Undoes the step under way, and skips all that follows. */
  void cancel() {
    cancelled = true;
    summary.set("Cancelling…");
    sync.running().ifPresent(running -> running.run().cancel());
  }

  void dismiss() {
    if (phase.get() != Phase.RUNNING) {
      latestPlan++;
      phase.set(Phase.CLOSED);
    }
  }

  long count(State state) {
    return entries.get().stream().filter(entry -> entry.state() == state).count();
  }

  private static List<Plan> plans(Fleet fleet, Set<StackId> stacks) {
    Set<String> names = stacks.stream().map(StackId::name).collect(Collectors.toSet());
    Set<String> hosts = stacks.stream().map(StackId::host).collect(Collectors.toSet());
    // One Uncloud deploy serves all of a stack's machines, whichever it is listed under.
    Set<StackId> clustered =
        fleet.workspace().stacks().stream()
            .filter(stack -> Modes.of(stack).spansHosts())
            .map(StackConfig::id)
            .collect(Collectors.toSet());
    List<String> order = List.copyOf(fleet.workspace().hosts().keySet());
    return fleet.plan(new Scope(names, hosts, Set.of()), PlanOptions.SYNC).stream()
        .filter(plan -> stacks.contains(plan.stack()) || clustered.contains(plan.stack()))
        .sorted(Comparator.comparingInt(plan -> order.indexOf(plan.stack().host())))
        .toList();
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
              : "Nothing changes until you apply. They run in this order, up to the first failure.");
    }
    phase.set(Phase.REVIEW);
  }

  private void runNext() {
    if (phase.get() != Phase.RUNNING) {
      return;
    }
    Optional<BatchEntry> next = first(State.QUEUED);
    if (next.isEmpty()) {
      end("Finished: " + Words.count(count(State.DONE), "stack") + " synced.");
      sync.dismiss();
      followUp();
    } else if (cancelled) {
      end("Cancelled.");
    } else {
      Plan plan = next.get().plan();
      move(next.get(), State.RUNNING, "");
      summary.set("Syncing " + plan.stack() + "…");
      if (!sync.run(BatchEntry.request(plan), plan, false)) {
        first(State.RUNNING).ifPresent(entry -> move(entry, State.SKIPPED, ""));
        end("Stopped, as another sync is running.");
      }
    }
  }

  private void follow(SyncPhase.Ended ended) {
    first(State.RUNNING)
        .ifPresent(entry -> {
          Optional.ofNullable(ended.result()).ifPresent(results::add);
          cancelled |= ended.run().cancelling().getValue();
          move(entry, ended.succeeded() ? State.DONE : State.FAILED, ended.message());
          // Drift that was left alone may wait for a later stack, so only a failed step stops the
          // rest.
          if (ended.succeeded()
              || (ended.result() != null
                  && !ended.result().failed()
                  && ended.result().changed()
                  && !cancelled)) {
            threads
                .ui()
                .execute(
                    this::runNext); // once the others have heard of the end: the window may close
          } else {
            end((cancelled ? "Cancelled at " : "Stopped at ") + entry.plan().stack() + ".");
          }
        });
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

  private Optional<BatchEntry> first(State state) {
    return entries.get().stream().filter(entry -> entry.state() == state).findFirst();
  }

  private void move(BatchEntry moving, State next, String text) {
    StackId stack = moving.plan().stack();
    entries.set(
        entries.get().stream()
            .map(entry -> entry.plan().stack().equals(stack) ? entry.moved(next, text) : entry)
            .toList());
  }
}
