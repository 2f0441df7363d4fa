package dev.driftline.app.cli.output;

import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * Reports one plan's steps: in place on a terminal, and else on standard error, where a detail that
 * keeps changing is thinned out.
 */
public final class SyncProgress implements SyncListener {
  private final Plan plan;
  private final String prefix;
  private final LiveSteps live;
  private final Terminal terminal;
  private final boolean yes;
  private final BooleanSupplier cancelled;
  private final InstantSource clock;
  private final List<StepState> states;
  private final Map<Integer, Shown> shown = new HashMap<>();

  private record Shown(Instant at, String detail) {}

  /** With {@code others} running too, each line names its stack. */
  public SyncProgress(
      Plan plan,
      boolean others,
      LiveSteps live,
      boolean yes,
      BooleanSupplier cancelled,
      InstantSource clock) {
    this.plan = plan;
    this.prefix = others ? plan.stack() + " " : "";
    this.live = live;
    this.terminal = live.terminal();
    this.yes = yes;
    this.cancelled = cancelled;
    this.clock = clock;
    states = new ArrayList<>(Collections.nCopies(plan.operations().size(), StepState.QUEUED));
  }

  @Override
  public void step(int step, StepState state, String detail) {
    boolean moved = states.set(step, state) != state;
    boolean underWay = state == StepState.RUNNING || state == StepState.QUEUED;
    Operation operation = plan.operations().get(step);
    Instant now = clock.instant();
    Shown last = shown.getOrDefault(step, new Shown(Instant.MIN, ""));
    boolean due =
        live.isLive() || !now.isBefore(last.at().plusSeconds(terminal.interactive() ? 1 : 10));
    if ((!moved && (detail.equals(last.detail()) || (underWay ? !due : detail.isEmpty())))
        || (state == StepState.QUEUED && !detail.startsWith("waiting"))) {
      return;
    }
    shown.put(step, new Shown(now, detail));
    if (live.isLive()) {
      Line line =
          terminal
              .badges()
              .of(state)
              .plus(
                  " ".repeat(9 - state.word().length()) + prefix + operation.action().word() + " ")
              .plus(Tone.STRONG, operation.target())
              .plus(Tone.QUIET, "  " + detail)
              .indented(2);
      if (underWay) {
        live.show(List.of(this, step), line);
      } else {
        live.end(List.of(this, step), line);
      }
    } else {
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
    return yes || terminal.confirm(Escapes.line(prefix + question));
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
    terminal.tell("  " + Escapes.line(prefix + text));
  }
}
