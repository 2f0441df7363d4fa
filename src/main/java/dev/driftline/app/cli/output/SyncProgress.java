package dev.driftline.app.cli.output;

import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Reports one plan's steps on standard error. A detail that keeps changing is thinned out. */
public final class SyncProgress implements SyncListener {
  private final Plan plan;
  private final Terminal terminal;
  private final boolean yes;
  private final BooleanSupplier cancelled;
  private final InstantSource clock;
  private final List<StepState> states;
  private Instant lastShown = Instant.MIN;
  private String lastDetail = "";

  public SyncProgress(
      Plan plan, Terminal terminal, boolean yes, BooleanSupplier cancelled, InstantSource clock) {
    this.plan = plan;
    this.terminal = terminal;
    this.yes = yes;
    this.cancelled = cancelled;
    this.clock = clock;
    states = new ArrayList<>(Collections.nCopies(plan.operations().size(), StepState.QUEUED));
  }

  @Override
  public void step(int step, StepState state, String detail) {
    boolean moved = states.set(step, state) != state;
    Instant now = clock.instant();
    boolean due = !now.isBefore(lastShown.plusSeconds(terminal.interactive() ? 1 : 10));
    if (moved || (!detail.equals(lastDetail) && (due || state != StepState.RUNNING))) {
      lastShown = now;
      lastDetail = detail;
      Operation operation = plan.operations().get(step);
      tell(
          "[%d/%d] %-8s %s %s%s"
              .formatted(
                  step + 1,
                  states.size(),
                  state.word(),
                  operation.action().word(),
                  operation.target(),
                  detail.isEmpty() ? "" : ": " + detail));
    }
  }

  @Override
  public void output(int step, String line) {
    tell("  | " + line);
  }

  @Override
  public void waiting(String why) {
    if (!why.isEmpty()) {
      tell(why);
    }
  }

  @Override
  public boolean confirmRevert(String question) {
    return yes || terminal.confirm(Escapes.line(question));
  }

  @Override
  public boolean cancelled() {
    return cancelled.getAsBoolean();
  }

  /** A step that never began counts as skipped. */
  public List<StepState> finalStates() {
    return states.stream()
        .map(state -> state == StepState.QUEUED ? StepState.SKIPPED : state)
        .toList();
  }

  private void tell(String text) {
    terminal.tell("  " + Escapes.line(text));
  }
}
