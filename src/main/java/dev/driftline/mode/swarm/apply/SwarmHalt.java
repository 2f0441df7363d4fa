package dev.driftline.mode.swarm.apply;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.read.SwarmReader;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.base.Computer;
import dev.driftline.drift.apply.Sequence;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.mode.swarm.check.SwarmContext;
import dev.driftline.mode.swarm.plan.SwarmOperation;
import dev.driftline.mode.swarm.plan.SwarmOperation.Deploy;
import dev.driftline.mode.swarm.plan.SwarmOperation.Remove;
import java.time.Duration;
import java.util.List;

/** Runs the plan that parks or retires a swarm stack, and waits for each service's tasks to end. */
public record SwarmHalt(SwarmContext context, Engine engine, Computer computer) {
  private static final Duration MARGIN = Duration.ofSeconds(60);

  public void run(List<SwarmOperation> operations, SyncListener listener) {
    Sequence.run(operations, listener, this::perform);
  }

  private void perform(SwarmOperation operation, Step step) {
    if (operation instanceof Deploy deploy) {
      new ServiceWriter(engine, computer).write(deploy, context.swarm(), step);
    } else if (operation instanceof Remove remove) {
      new ServiceWriter(engine, computer).remove(remove, step);
    }
    context.swarm().service(operation.target()).ifPresent(service -> awaitShutdown(service, step));
  }

  private void awaitShutdown(SwarmService service, Step step) {
    step.doing("waiting for its tasks to stop");
    long deadline = System.nanoTime() + RolloutLimits.grace(service).plus(MARGIN).toNanos();
    while (SwarmReader.progress(engine, service.stack()).tasksOf(service).stream()
        .anyMatch(task -> task.state().equals("running"))) {
      if (System.nanoTime() - deadline > 0) {
        throw new SyncFailure(
            "A task of " + service.name() + " has not stopped. Its node may be down.");
      }
      step.pause();
    }
  }
}
