package dev.driftline.app.ui.sync;

import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Plan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** One plan as it runs. It listens on the sync's thread and announces on the window's. */
public final class SyncRun implements SyncListener {
  private static final int KEPT_LINES = 500;

  private final Executor ui;
  private final List<Step> steps;
  private final Deque<String> lines = new ArrayDeque<>();
  private final StringProperty output = new SimpleStringProperty("");
  private final StringProperty question = new SimpleStringProperty("");
  private final StringProperty obstacle = new SimpleStringProperty("");
  private final ObjectProperty<Double> progress = new SimpleObjectProperty<>(0.0);
  private final BooleanProperty cancelling = new SimpleBooleanProperty();
  private final Map<Integer, StepState> states = new ConcurrentHashMap<>();
  private volatile boolean cancelled;
  private volatile CompletableFuture<Boolean> answer = new CompletableFuture<>();

  SyncRun(Plan plan, Executor ui) {
    this.ui = ui;
    this.steps = Step.of(plan);
  }

  public List<Step> steps() {
    return steps;
  }

  /** The last lines that builds and hooks printed. */
  public ObservableValue<String> printed() {
    return output;
  }

  /** Empty unless the sync waits for {@link #answerRevert}. */
  public ObservableValue<String> question() {
    return question;
  }

  /** Empty unless the sync waits for another's lock. */
  public ObservableValue<String> obstacle() {
    return obstacle;
  }

  public ObservableValue<Double> progress() {
    return progress;
  }

  public ObservableValue<Boolean> cancelling() {
    return cancelling;
  }

  public void answerRevert(boolean revert) {
    question.set("");
    answer.complete(revert);
  }

  public void cancel() {
    cancelled = true;
    cancelling.set(true);
  }

  @Override
  public void step(int step, StepState state, String detail) {
    states.put(step, state);
    ui.execute(() -> {
      steps.get(step).move(state, detail);
      progress.set(steps.stream().filter(Step::ended).count() / (double) steps.size());
    });
  }

  @Override
  public void output(int step, String line) {
    ui.execute(() -> {
      lines.addLast(line);
      if (lines.size() > KEPT_LINES) {
        lines.removeFirst();
      }
      output.set(String.join("\n", lines));
    });
  }

  @Override
  public void waiting(String why) {
    ui.execute(() -> obstacle.set(why));
  }

  @Override
  public boolean confirmRevert(String asked) {
    CompletableFuture<Boolean> awaited = new CompletableFuture<>();
    answer = awaited;
    ui.execute(() -> question.set(asked));
    return awaited.join();
  }

  @Override
  public boolean cancelled() {
    return cancelled;
  }

  /** For the sync's own thread. A step that never began counts as skipped. */
  List<StepState> finalStates() {
    return IntStream.range(0, steps.size())
        .mapToObj(step -> states.getOrDefault(step, StepState.QUEUED))
        .map(state -> state == StepState.QUEUED ? StepState.SKIPPED : state)
        .toList();
  }

  /** A sync that is refused or breaks off says nothing of its remaining steps. */
  void settle() {
    steps.stream()
        .filter(step -> !step.ended())
        .forEach(step ->
            step.move(
                step.state().getValue() == StepState.RUNNING ? StepState.FAILED : StepState.SKIPPED,
                ""));
  }
}
