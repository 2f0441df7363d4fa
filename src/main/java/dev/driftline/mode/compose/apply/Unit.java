package dev.driftline.mode.compose.apply;

import dev.driftline.drift.apply.StepState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Operations that stand or fall together, as they run. */
final class Unit {
  private final List<Integer> operations = new ArrayList<>();
  private final Journal journal = new Journal();
  private final CompletableFuture<Boolean> settled = new CompletableFuture<>();
  private final CompletableFuture<Boolean> confirmed = new CompletableFuture<>();
  private final Set<Unit> earlier = new HashSet<>();
  private volatile boolean open = true;

  /** Their places in the plan. */
  List<Integer> operations() {
    return operations;
  }

  Journal journal() {
    return journal;
  }

  /** These end with false if the sync fails first. */
  CompletableFuture<Boolean> settled() {
    return settled;
  }

  CompletableFuture<Boolean> confirmed() {
    return confirmed;
  }

  /** The units that it had to wait for, directly or not. It goes back before them. */
  Set<Unit> earlier() {
    return earlier;
  }

  /** Whether it can still go back. */
  boolean isOpen() {
    return open;
  }

  void confirm() {
    open = false;
    journal.confirm();
    journal.steps().forEach(step -> step.report(StepState.DONE, ""));
  }
}
