package dev.driftline.app.ui.updates;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.Computer;
import dev.driftline.base.ImageReference;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.UpdateRuleEdits;
import dev.driftline.desired.edit.WorkspaceEditor;
import dev.driftline.desired.workspace.UpdateRules;
import dev.driftline.desired.workspace.UpdateRules.Step;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.updates.ImageUpdates;
import dev.driftline.feature.updates.Update;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.updates.Target;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;

/** The results of the checks, and the offers that are ticked. */
public final class UpdatesViewModel {
  private final FleetViewModel fleet;
  private final Threads threads;
  private final Computer computer;
  private final ObjectProperty<List<ImageUpdates>> rows = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Map<ImageUpdates, Step>> ticks =
      new SimpleObjectProperty<>(Map.of());
  private final BooleanProperty checking = new SimpleBooleanProperty();
  private final StringProperty failure = new SimpleStringProperty("");
  private final Deque<Scope> waiting = new ArrayDeque<>();
  private List<Update> kept = List.of();
  private Runnable loaded = () -> {};

  public UpdatesViewModel(FleetViewModel fleet, Threads threads, Computer computer) {
    this.fleet = fleet;
    this.threads = threads;
    this.computer = computer;
    fleet
        .reading()
        .subscribe(reading -> {
          if (!reading) {
            load();
          }
        });
    fleet.verdicts().subscribe((_, _) -> show());
  }

  FleetViewModel fleet() {
    return fleet;
  }

  ObservableValue<List<ImageUpdates>> rows() {
    return rows;
  }

  /** At most one offer of each row. */
  ObservableValue<Map<ImageUpdates, Step>> ticks() {
    return ticks;
  }

  ObservableValue<Boolean> checking() {
    return checking;
  }

  /** Why the last check or change of rules failed as a whole; empty if it did not. */
  ObservableValue<String> failure() {
    return failure;
  }

  List<Update> kept() {
    return kept;
  }

  boolean isIdle() {
    return !checking.get() && !fleet.pinned().getValue() && !fleet.hasNoImagesToCheck().getValue();
  }

  /** Runs each time that the kept results have been read, which follows each read of the fleet. */
  void whenLoaded(Runnable action) {
    loaded = action;
  }

  public void check() {
    if (!checking.get()) {
      check(Scope.ALL);
    }
  }

  void check(Collection<StackId> stacks) {
    check(
        new Scope(
            stacks.stream().map(StackId::name).collect(Collectors.toSet()), Set.of(), Set.of()));
  }

  void tick(ImageUpdates row, Step step, boolean ticked) {
    Map<ImageUpdates, Step> next = new LinkedHashMap<>(ticks.get());
    next.compute(row, (_, _) -> ticked ? step : null);
    ticks.set(next);
  }

  void clearTicks() {
    ticks.set(Map.of());
  }

  List<Target> ticked() {
    return ticks.get().entrySet().stream()
        .flatMap(tick -> targets(tick.getKey(), tick.getValue()).stream())
        .toList();
  }

  static List<Target> targets(ImageUpdates row, Step step) {
    String tag =
        step == Step.DIGEST
            ? ImageReference.parse(row.first().image()).tag()
            : row.offer(step).orElseThrow();
    return row.uses().stream().map(use -> new Target(use.stack(), use.service(), tag)).toList();
  }

  UpdateRules rulesOf(Update use) {
    return fleet
        .declaredStacks()
        .filter(stack -> stack.id().equals(use.stack()))
        .findFirst()
        .map(stack -> stack.updateRules(use.service()))
        .orElse(UpdateRules.DEFAULT);
  }

  void skip(ImageUpdates row, Step step) {
    String version = Objects.requireNonNull(row.first().offers().get(step));
    threads.run(
        ruleChange(row.uses(), rules -> rules.skipping(version)),
        this::rulesChanged,
        error -> failure.set(error.getMessage()));
  }

  /** The work that writes the workspace file. Pass its result to {@link #rulesChanged}. */
  Supplier<List<StackId>> ruleChange(List<Update> uses, UnaryOperator<UpdateRules> change) {
    Path file = fleet.editableFile().orElseThrow();
    Map<Update, UpdateRules> present =
        uses.stream().collect(Collectors.toMap(use -> use, this::rulesOf));
    return () -> {
      WorkspaceEditor.change(
          file,
          computer,
          edits ->
              present.forEach((use, rules) ->
                  UpdateRuleEdits.set(edits, use.stack(), use.service(), change.apply(rules))));
      return uses.stream().map(Update::stack).toList();
    };
  }

  void rulesChanged(List<StackId> stacks) {
    afterRefresh(() -> check(stacks));
  }

  /** An edit of the workspace file gives another fleet, which only a refresh opens. */
  void afterRefresh(Runnable action) {
    fleet.refresh();
    if (!fleet.reading().getValue()) {
      action.run();
      return;
    }
    fleet
        .reading()
        .addListener(
            new ChangeListener<Boolean>() {
              @Override
              public void changed(
                  ObservableValue<? extends Boolean> reading, Boolean before, Boolean now) {
                reading.removeListener(this);
                threads.ui().execute(action);
              }
            });
  }

  private void check(Scope scope) {
    Fleet current = fleet.fleet().getValue();
    if (checking.get()) {
      waiting.add(scope);
    } else if (current != null) {
      failure.set("");
      checking.set(true);
      threads.run(
          () -> current.checkForUpdates(scope),
          _ -> checked(current, scope, ""),
          error -> checked(current, scope, error.getMessage()));
    }
  }

  private void checked(Fleet asked, Scope scope, String error) {
    if (!fleet.workspaceFile().equals(Optional.ofNullable(asked.workspace().file()))) {
      waiting.clear();
    } else if (!asked.equals(fleet.fleet().getValue())) {
      waiting.add(scope); // its hosts were closed under it
    }
    failure.set(error);
    if (fleet.pinned().getValue()) {
      load(); // the sync ends with a refresh
    } else {
      fleet.refresh(); // for the badges
    }
    threads.run(
        () -> asked.keptUpdates().updates(),
        results -> ended(asked, results),
        _ -> ended(asked, kept));
  }

  private void ended(Fleet asked, List<Update> results) {
    show(asked, results);
    checking.set(false);
    if (!waiting.isEmpty()) {
      check(waiting.remove());
    }
  }

  private void load() {
    Fleet current = fleet.fleet().getValue();
    if (current != null) {
      threads.run(
          () -> current.keptUpdates().updates(),
          results -> {
            show(current, results);
            if (failure.get().isEmpty()) {
              loaded.run();
            }
          },
          error -> failure.set(error.getMessage()));
    }
  }

  private void show(Fleet from, List<Update> results) {
    if (from.equals(fleet.fleet().getValue())) {
      kept = results;
      show();
    }
  }

  /**
   * A result stays while its stack cannot be read, and goes with a stack that is no longer
   * declared.
   */
  private void show() {
    if (kept.isEmpty() && rows.get().isEmpty()) {
      return;
    }
    Map<StackId, StackReport> reports =
        fleet.stacks().stream()
            .collect(Collectors.toMap(StackReport::id, stack -> stack, (first, _) -> first));
    List<ImageUpdates> next =
        ImageUpdates.of(
            kept.stream()
                .filter(update -> update.service().isEmpty() || reports.containsKey(update.stack()))
                .map(update -> {
                  StackReport stack = reports.get(update.stack());
                  return stack == null
                          || stack.sync() == SyncState.UNKNOWN
                          || update.holdsFor(stack)
                      ? update
                      : update.outdated();
                })
                .toList());
    if (!next.equals(rows.get())) {
      Map<ImageUpdates, Step> still = new LinkedHashMap<>();
      ticks
          .get()
          .forEach((old, step) ->
              next.stream()
                  .filter(row -> row.isLike(old) && row.offer(step).equals(old.offer(step)))
                  .forEach(row -> still.put(row, step)));
      ticks.set(still);
      rows.set(next);
    }
  }
}
