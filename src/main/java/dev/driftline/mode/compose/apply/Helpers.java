package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Logs;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.syntax.Durations;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.drift.check.ContainerHealth;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Containers that serve one step of a sync, and are gone afterwards whatever happens. */
final class Helpers {
  private final SyncTarget target;

  Helpers(SyncTarget target) {
    this.target = target;
  }

  /** Marks a request as a helper's, so that the next sync finds it if this one is cut off. */
  ObjectNode label(ObjectNode request, String purpose, Duration limit) {
    request
        .withObjectProperty("Labels")
        .put(DriftlineLabels.HELPER, purpose)
        .put(DriftlineLabels.SERVES, target.stack().context().project())
        .put(DriftlineLabels.LIMIT, String.valueOf(limit.toSeconds()));
    return request;
  }

  /** Removes what an earlier sync left. A hook gets the rest of its time: it may be a migration. */
  void sweep(Container helper, Step step) {
    if (helper.running()) {
      Instant hostsNow =
          Timestamps.read(target.engine().get(ApiPath.of("/info")).path("SystemTime"));
      Duration left =
          Duration.ofSeconds(helper.labelsNode().path(DriftlineLabels.LIMIT).asInt())
              .minus(Duration.between(helper.started(), hostsNow));
      long start = System.nanoTime();
      while (Duration.ofNanos(System.nanoTime() - start).compareTo(left) < 0
          && target.containers().find(helper.id()).filter(Container::running).isPresent()) {
        step.doing("waiting for it to finish");
        step.pause();
      }
    }
    remove(helper.id());
  }

  /**
   * {@code create} makes a container of this name from a {@link #label}led request, and returns its
   * ID.
   */
  void with(String name, Supplier<String> create, Consumer<String> work) {
    // This very sync may have failed to remove it, and now needs it to undo a step.
    target
        .containers()
        .find(name)
        .filter(left -> left.hasLabel(DriftlineLabels.HELPER) && !left.running())
        .ifPresent(left -> remove(left.id()));
    String id = create.get();
    try {
      work.accept(id);
    } finally {
      remove(id);
    }
  }

  /** Starts it, streams its output, and fails unless it exits 0 in time. */
  void runToEnd(String id, String subject, Duration limit, Step step) {
    step.checkCancelled();
    step.doing("running");
    long start = System.nanoTime();
    BooleanSupplier late = () -> System.nanoTime() - start >= limit.toNanos();
    try {
      target.containers().start(id);
      Logs.follow(target.engine(), id, step::output, limit, step.listener()::cancelled);
    } catch (EngineException e) {
      step.checkCancelled();
      if (!late.getAsBoolean()) {
        throw new SyncFailure(subject + " failed: " + e.getMessage());
      }
    }
    Container now = target.containers().inspect(id);
    while (now.running()) {
      if (late.getAsBoolean()) {
        throw new SyncFailure(
            subject + " did not finish within " + Durations.format(limit.toNanos()) + ".");
      }
      step.pause();
      now = target.containers().inspect(id);
    }
    if (now.exitCode() != 0) {
      throw new SyncFailure(subject + " " + ContainerHealth.ending(now) + ".");
    }
  }

  /** With the anonymous volumes that the engine made for it; those that it mounts by name stay. */
  private void remove(String id) {
    Container helper = target.containers().find(id).orElse(null);
    if (helper == null) {
      return;
    }
    if (helper.running()) {
      target.containers().stop(helper);
    }
    // Volumes that it borrowed are safe only while their container is there to hold them.
    boolean borrowedAreHeld =
        Json.strings(helper.hostConfig().path("VolumesFrom")).stream()
            .allMatch(lender -> target.containers().find(lender.split(":", 2)[0]).isPresent());
    target
        .engine()
        .delete(
            ApiPath.of("/containers/{}", id)
                .with("force", "1")
                .with("v", borrowedAreHeld ? "1" : "0"));
  }
}
