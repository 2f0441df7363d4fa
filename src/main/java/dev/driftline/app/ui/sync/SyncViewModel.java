package dev.driftline.app.ui.sync;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.Timing;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.FollowUp;
import dev.driftline.fleet.sync.SyncResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Takes one request at a time from plan, through confirmation, to its outcome. */
public final class SyncViewModel {
  private final FleetViewModel fleet;
  private final Threads threads;
  private final ObjectProperty<Optional<SyncPhase>> phase =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<Activity>> activity =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Timing> timing = new SimpleObjectProperty<>(Timing.DEFAULT);
  private boolean succeeded;
  private long latestPlan;

  /** What is changing hosts at this moment: one plan, or a batch. */
  public record Activity(String subject, Runnable cancel) {}

  public SyncViewModel(FleetViewModel fleet, Threads threads) {
    this.fleet = fleet;
    this.threads = threads;
    fleet
        .fleet()
        .subscribe((before, after) -> {
          // A plan belongs to the fleet that made it. A result stays, as a move itself changes the
          // workspace.
          if (!(phase.get().orElse(null) instanceof SyncPhase.Ended ended
              && ended.request().goal() instanceof Goal.Moved)) {
            dismiss();
          }
        });
  }

  /** Empty while no plan is open. */
  public ObservableValue<Optional<SyncPhase>> phase() {
    return phase;
  }

  public Optional<SyncPhase.Running> running() {
    return phase
        .get()
        .filter(SyncPhase.Running.class::isInstance)
        .map(SyncPhase.Running.class::cast);
  }

  public ObservableValue<Optional<Activity>> activity() {
    return activity;
  }

  /** Whether the last {@link #activity} did. */
  public boolean succeeded() {
    return succeeded;
  }

  /** For the plans of this window, until it is closed. */
  ObjectProperty<Timing> timing() {
    return timing;
  }

  /** Opens a plan. Nothing changes before {@link #confirm}. */
  public void plan(SyncRequest request) {
    Fleet current = fleet.fleet().getValue();
    if (current == null || activity.get().isPresent()) {
      return;
    }
    long turn = ++latestPlan;
    move(new SyncPhase.Planning(request));
    Consumer<SyncPhase> unlessSuperseded =
        next -> {
          if (turn == latestPlan) {
            move(next);
          }
        };
    threads.run(
        () -> current.plan(Scope.of(request.stack()), request.options()),
        plans -> unlessSuperseded.accept(review(request, plans)),
        error -> unlessSuperseded.accept(new SyncPhase.NoPlan(request, error.getMessage())));
  }

  /** Changes the workspace file, and opens a plan once the fleet has been opened from it anew. */
  public void planAfterEdit(SyncRequest request, Predicate<Path> edit, Consumer<String> failed) {
    Fleet before = fleet.fleet().getValue();
    fleet
        .editableFile()
        .ifPresent(file ->
            threads.run(
                () -> edit.test(file),
                changed -> {
                  if (!changed || !Objects.equals(before, fleet.fleet().getValue())) {
                    plan(request); // a refresh came first
                    return;
                  }
                  fleet
                      .fleet()
                      .addListener(
                          new ChangeListener<@Nullable Fleet>() {
                            @Override
                            public void changed(
                                ObservableValue<? extends @Nullable Fleet> source,
                                @Nullable Fleet old,
                                @Nullable Fleet next) {
                              source.removeListener(this);
                              plan(request);
                            }
                          });
                  fleet.refresh();
                },
                error -> failed.accept(error.getMessage())));
  }

  void fail(SyncRequest request, String why) {
    move(new SyncPhase.NoPlan(request, why));
  }

  public void choose(PlanChoice choice, boolean chosen) {
    phase.get().ifPresent(current -> plan(current.request().with(choice, chosen)));
  }

  public void planAgain() {
    phase.get().ifPresent(current -> plan(current.request()));
  }

  public boolean isRecorded() {
    return fleet.isRecorded();
  }

  /** Why the plan's host may not be changed. */
  Optional<String> readOnly() {
    return phase.get().flatMap(current -> fleet.readOnly(current.request().stack().host()));
  }

  public boolean canConfirm() {
    return !isRecorded()
        && readOnly().isEmpty()
        && phase.get().orElse(null) instanceof SyncPhase.Review review
        && !review.plan().operations().isEmpty()
        && !review.plan().before().details().isPreview();
  }

  /** Runs the very plan that is shown. */
  public void confirm() {
    if (canConfirm()
        && phase.get().orElse(null) instanceof SyncPhase.Review(SyncRequest request, Plan plan)) {
      run(request, plan);
    }
  }

  /** Until {@link #finish}, the fleet stays as it is and no other change can begin. */
  void begin(Set<String> hosts, Activity next) {
    latestPlan++;
    fleet.pin(hosts);
    activity.set(Optional.of(next));
  }

  void finish(boolean success) {
    fleet.refresh(); // while still pinned, so that the outcome cannot be swept away unread
    fleet.unpin();
    succeeded = success;
    activity.set(Optional.empty());
  }

  private void run(SyncRequest request, Plan plan) {
    Fleet current = fleet.fleet().getValue();
    if (current == null || activity.get().isPresent()) {
      return;
    }
    Timing chosen = timing.get();
    SyncRun run = new SyncRun(plan, threads.ui());
    SyncPhase.Running running = new SyncPhase.Running(request, plan, run);
    begin(
        request.goal() instanceof Goal.Moved move
            ? Set.of(plan.stack().host(), move.toHost())
            : Set.of(plan.stack().host()),
        new Activity(plan.stack().toString(), run::cancel));
    move(running);
    threads.run(
        () -> current.apply(plan, chosen, run),
        outcome -> {
          fleet.update(outcome.after());
          SyncResult result =
              new SyncResult(
                  plan,
                  outcome,
                  run.steps().stream().map(step -> step.state().getValue()).toList());
          end(running, outcome.succeeded(), outcome.message());
          followUp(current, request, result);
        },
        error -> end(running, false, error.getMessage()));
  }

  /** Closes the plan, unless it is running. */
  public void dismiss() {
    if (running().isEmpty()) {
      latestPlan++;
      phase.set(Optional.empty());
    }
  }

  /** Such as {@code 1 create, 2 recreate}. */
  public static String totals(Plan plan) {
    return plan.operations().stream()
        .collect(Collectors.groupingBy(Operation::action, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(total -> total.getValue() + " " + total.getKey().word())
        .collect(Collectors.joining(", "));
  }

  static SyncPhase review(SyncRequest request, List<Plan> plans) {
    if (plans.isEmpty()) {
      return new SyncPhase.NoPlan(
          request, "The workspace does not declare " + request.stack() + ".");
    }
    Plan plan = plans.getFirst();
    if (plan.before().sync() == SyncState.UNKNOWN) {
      return new SyncPhase.NoPlan(
          request,
          plan.before().findings().stream()
              .filter(finding -> finding.level() != Level.NOTE)
              .map(Finding::message)
              .reduce((one, other) -> one + "\n" + other)
              .orElse("The host could not be read."));
    }
    return new SyncPhase.Review(request, plan);
  }

  /** Opens the plan for what this sync has unblocked, unless the operator has moved on. */
  private void followUp(Fleet current, SyncRequest request, SyncResult result) {
    long turn = latestPlan;
    threads.run(
        () -> new FollowUp(current::plan).after(List.of(result)),
        plans -> {
          if (turn == latestPlan && !plans.isEmpty()) {
            fleet.notice().set("After those changes, there is more to do.");
            move(review(request, plans));
          }
        },
        error -> fleet.notice().set(error.getMessage()));
  }

  private void end(SyncPhase.Running running, boolean success, String message) {
    running.run().settle();
    finish(success);
    move(new SyncPhase.Ended(running.request(), running.plan(), running.run(), success, message));
  }

  private void move(SyncPhase next) {
    phase.set(Optional.of(next));
  }
}
