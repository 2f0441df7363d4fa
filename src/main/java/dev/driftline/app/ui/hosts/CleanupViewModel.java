package dev.driftline.app.ui.hosts;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.drift.apply.StepState;
import dev.driftline.feature.usage.CleanupPlan;
import dev.driftline.feature.usage.CleanupPlan.Removal;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.usage.Cleanup;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** A clean-up, from its plan to its outcome. */
final class CleanupViewModel {
  /** How far it has come. */
  enum Phase {
    CLOSED,
    PLANNING,
    REVIEW,
    RUNNING,
    ENDED
  }

  /** One line of the plan, which becomes a line of its progress. */
  record Step(
      Removal removal,
      BooleanProperty chosen,
      ObjectProperty<StepState> state,
      StringProperty detail) {}

  private final ObjectProperty<Phase> phase = new SimpleObjectProperty<>(Phase.CLOSED);
  private final FleetViewModel fleet;
  private final Threads threads;
  private final Runnable changed;
  private String host = "";
  private @Nullable CleanupPlan plan;
  private List<Step> steps = List.of();
  private String failure = "";
  private long latest;
  private volatile boolean cancelled;

  /** {@code changed} runs once something may have been removed. */
  CleanupViewModel(FleetViewModel fleet, Threads threads, Runnable changed) {
    this.fleet = fleet;
    this.threads = threads;
    this.changed = changed;
    fleet.fleet().subscribe(this::dismiss);
  }

  ObservableValue<Phase> phase() {
    return phase;
  }

  ObservableValue<Boolean> busy() {
    return fleet.pinned();
  }

  String host() {
    return host;
  }

  Optional<CleanupPlan> plan() {
    return Optional.ofNullable(plan);
  }

  List<Step> steps() {
    return steps;
  }

  List<Step> chosen() {
    return steps.stream().filter(step -> step.chosen().get()).toList();
  }

  /** Why there is no plan, or why it was refused. */
  String failure() {
    return failure;
  }

  /** Why no plan can be applied here. */
  Optional<String> obstacle() {
    return fleet.isRecorded()
        ? Optional.of("A recorded fleet cannot be changed")
        : fleet.readOnly(host).map(_ -> "This host is read-only");
  }

  void plan(String on) {
    Fleet current = fleet.fleet().getValue();
    if (current == null || phase.get() == Phase.RUNNING) {
      return;
    }
    long turn = ++latest;
    host = on;
    plan = null;
    steps = List.of();
    failure = "";
    phase.set(Phase.PLANNING);
    threads.run(
        () -> current.survey().usage().cleanup().plan(on),
        made -> {
          if (turn == latest) {
            plan = made;
            steps =
                made.removals().stream()
                    .map(removal ->
                        new Step(
                            removal,
                            new SimpleBooleanProperty(removal.suggested()),
                            new SimpleObjectProperty<>(StepState.QUEUED),
                            new SimpleStringProperty(removal.reason())))
                    .toList();
            phase.set(Phase.REVIEW);
          }
        },
        error -> {
          if (turn == latest) {
            failure = error.getMessage();
            phase.set(Phase.ENDED);
          }
        });
  }

  void apply() {
    Fleet current = fleet.fleet().getValue();
    if (current == null || phase.get() != Phase.REVIEW || fleet.pinned().getValue()) {
      return;
    }
    List<Step> running = chosen();
    String on = host;
    steps = running;
    cancelled = false;
    fleet.pin();
    phase.set(Phase.RUNNING);
    threads.run(
        () -> {
          current
              .survey()
              .usage()
              .cleanup()
              .apply(on, running.stream().map(Step::removal).toList(), listener(running));
          return "";
        },
        this::end,
        error -> {
          steps = List.of();
          end(error.getMessage());
        });
  }

  void cancel() {
    cancelled = true;
  }

  void dismiss() {
    if (phase.get() != Phase.RUNNING) {
      latest++;
      phase.set(Phase.CLOSED);
    }
  }

  private void end(String why) {
    failure = why;
    fleet.unpin();
    phase.set(Phase.ENDED);
    changed.run();
  }

  private Cleanup.Progress listener(List<Step> running) {
    return new Cleanup.Progress() {
      @Override
      public void step(int step, StepState state, String detail) {
        threads
            .ui()
            .execute(() -> {
              running.get(step).state().set(state);
              running.get(step).detail().set(detail);
            });
      }

      @Override
      public boolean cancelled() {
        return cancelled;
      }
    };
  }
}
