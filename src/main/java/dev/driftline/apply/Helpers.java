package dev.driftline.apply;

import dev.driftline.check.ContainerHealth;
import dev.driftline.compose.syntax.Durations;
import dev.driftline.engine.ApiPath;
import dev.driftline.engine.EngineException;
import dev.driftline.engine.Logs;
import dev.driftline.live.Container;
import dev.driftline.live.DriftlineLabels;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Containers that serve one step of a sync, and are gone afterwards whatever happens. */
final class Helpers {
  private final Site site;

  Helpers(Site site) {
    this.site = site;
  }

  /**
   * {@code create} makes a container of this name, with the label of a helper, and returns its ID.
   */
  void with(String name, Supplier<String> create, Consumer<String> work) {
    site.containers()
        .find(name)
        .filter(left -> left.hasLabel(DriftlineLabels.HELPER))
        .ifPresent(left -> {
          if (left.running()) {
            throw new SyncFailure(
                name + " of an earlier sync is still running. Wait for it, or remove it.");
          }
          remove(left.id());
        });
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
      site.containers().start(id);
      Logs.follow(site.engine(), id, step::output, limit, step.listener()::cancelled);
    } catch (EngineException e) {
      step.checkCancelled();
      if (!late.getAsBoolean()) {
        throw new SyncFailure(subject + " failed: " + e.getMessage());
      }
    }
    Container now = site.containers().inspect(id);
    while (now.running()) {
      if (late.getAsBoolean()) {
        throw new SyncFailure(
            subject + " did not finish within " + Durations.format(limit.toNanos()) + ".");
      }
      step.pause();
      now = site.containers().inspect(id);
    }
    if (now.exitCode() != 0) {
      throw new SyncFailure(subject + " " + ContainerHealth.ending(now) + ".");
    }
  }

  /** With the anonymous volumes that the engine made for it; those that it mounts by name stay. */
  private void remove(String id) {
    site.containers().find(id).filter(Container::running).ifPresent(site.containers()::stop);
    site.engine().delete(ApiPath.of("/containers/{}", id).with("force", "1").with("v", "1"));
  }
}
