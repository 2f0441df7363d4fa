package dev.driftline.mode.compose.apply;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Execs;
import dev.driftline.actual.state.Container;
import dev.driftline.base.DriftlineException;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.mode.compose.check.Interrupted;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.Hook;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Starts and stops a stack's containers, with their hooks. */
final class Lifecycle {
  private static final Duration HOOK_LIMIT = Duration.ofMinutes(30);

  /** A shell's exit codes for a command that cannot be run or found. */
  private static final Set<Integer> NO_SUCH_COMMAND = Set.of(126, 127);

  private final SyncTarget target;
  private final Containers containers;

  /**
   * Those that are starting while a sibling is stopped for them. Two could otherwise stop each
   * other for ever.
   */
  private final Set<String> launching = ConcurrentHashMap.newKeySet();

  Lifecycle(SyncTarget target) {
    this.target = target;
    this.containers = target.containers();
  }

  /** Starts a container, and puts it on trial. */
  void start(DesiredService service, String id, Step step, Journal journal) {
    new PreStart(target).before(service, id, step);
    step.doing("starting");
    launch(service, id, step);
    long startedNanos = System.nanoTime();
    target.noteStarted(service.name());
    Container container = containers.inspect(id);
    journal
        .started()
        .add(new Journal.Started(step, container, target.lifetime(service.name()), startedNanos));
    try {
      postStart(service, id, step);
    } catch (DriftlineException e) {
      // Left running, it would read as in sync although its hook never passed.
      containers.stop(container);
      target.pendingRestarts().drop(id);
      throw e;
    }
    target.pendingRestarts().drop(id);
  }

  /** Starts again what ran before. */
  void resume(Container container, Step step) {
    target.restore().requireWhole(container);
    DesiredService service = target.serviceOf(container).orElse(null);
    if (service == null) {
      target.attachments().start(container.id());
      return;
    }
    launch(service, container.id(), step);
    try {
      postStart(service, container.id(), step);
    } catch (DriftlineException e) {
      if (e instanceof EngineException lost && lost.status() == 0) {
        throw e;
      }
      step.output(e.getMessage()); // the hook may be the very change that failed
    }
    target.pendingRestarts().drop(container.id());
  }

  private void launch(DesiredService service, String id, Step step) {
    if (!service.postStart().isEmpty()) {
      target.pendingRestarts().add(id);
    }
    launching.add(id);
    try (Pause moved = new Pause(target, this, step)) {
      // Leaving the network would cost a sibling its MAC address, and a restart does not.

      target.attachments().inTheWayOf(id).stream()
          .map(Attachments.Attachment::container)
          .filter(other -> target.hasOwnMac(other) && !launching.contains(other.id()))
          .forEach(other -> moved.stop(other.id()));
      target.attachments().start(id);
    } catch (EngineException e) {
      if (e.status() != 0) {
        target.pendingRestarts().drop(id);
      }
      throw e;
    } finally {

      launching.remove(id);
    }
  }

  private void postStart(DesiredService service, String id, Step step) {
    for (Hook hook : service.postStart()) {
      step.doing("running post_start");
      int exit = Execs.run(target.engine(), id, hook.request(), step::output, HOOK_LIMIT);
      if (exit != 0) {
        throw new SyncFailure(
            "A post_start hook of " + service.name() + " exited with " + exit + ".");
      }
    }
  }

  /** Stops a running container, after those that live in its namespaces. */
  void stop(String id, Step step, Journal journal) {
    Container container = containers.find(id).filter(Container::running).orElse(null);
    if (container == null) {
      return;
    }
    target.guestsOf(container).forEach(guest -> stop(guest.id(), step, journal));
    if (container.status().equals("running")) {
      target.serviceOf(container).ifPresent(service -> preStop(service, id, step));
    }
    step.doing("stopping " + container.name());
    journal.noteStopped(container);
    containers.stop(container);
  }

  /** Stops a container and frees its name, so that it cannot come back by itself. */
  void setAside(String id, Step step, Journal journal) {
    Container container = containers.find(id).orElse(null);
    if (container == null || Interrupted.isAside(container)) {
      return;
    }
    String policy = Containers.restartOf(container);
    journal.record(step, () -> bringBack(id, policy));
    if (!policy.equals("no")) {
      containers.setRestart(id, "no");
    }
    stop(id, step, journal);
    if (containers.find(id).isPresent()) {
      containers.rename(id, Interrupted.asideName(container));
    }
  }

  /** Gives a container that was set aside its name and restart policy again. */
  void bringBack(String id, String policy) {
    Container container = containers.inspect(id);
    target.restore().requireWhole(container);
    containers.rename(id, Interrupted.ownName(container));
    if (!Containers.restartOf(container).equals(policy)) {
      containers.setRestart(id, policy);
    }
  }

  /**
   * Stops a replacement, frees its name and puts its data back. It stays until the old container
   * runs again, as its labels are what a later sync would go by.
   */
  void withdraw(String id, Container old, Step step) {
    target
        .restore()
        .undo(
            old,
            id,
            step,
            () ->
                containers
                    .find(id)
                    .ifPresent(replacement -> {
                      if (replacement.running()) {
                        containers.stop(replacement);
                      }
                      containers.rename(id, Interrupted.standbyName(old, replacement.name()));
                    }));
  }

  private void preStop(DesiredService service, String id, Step step) {
    for (Hook hook : service.preStop()) {
      step.doing("running pre_stop");
      int exit = Execs.run(target.engine(), id, hook.request(), step::output, HOOK_LIMIT);
      if (NO_SUCH_COMMAND.contains(exit)) {
        // The hook may have come with the new image. Failing here would block that image for good.
        step.output("The running container lacks the pre_stop command; going on without it.");
      } else if (exit != 0) {
        throw new SyncFailure(
            "A pre_stop hook of " + service.name() + " exited with " + exit + ".");
      }
    }
  }
}
