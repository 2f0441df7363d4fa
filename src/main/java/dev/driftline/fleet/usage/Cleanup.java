package dev.driftline.fleet.usage;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.usage.DiskUsage;
import dev.driftline.actual.usage.DiskUsage.StoredImage;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Lists;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.feature.usage.CleanupPlan;
import dev.driftline.feature.usage.CleanupPlan.Removal;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans a clean-up of one host, and applies it. */
public final class Cleanup {
  private static final Duration PRUNE_LIMIT = Duration.ofMinutes(30);

  /** Follows a clean-up. */
  public interface Progress {
    void step(int step, StepState state, String detail);

    /** Once true, the remaining steps are skipped. */
    boolean cancelled();
  }

  private final Usage usage;

  Cleanup(Usage usage) {
    this.usage = usage;
  }

  public CleanupPlan plan(String host) {
    // Listed first, so that an image that arrives during the read is not taken for an unused one.
    DiskUsage disk = DiskUsage.ofImagesAndCache(usage.host(host).activity());
    List<HostScan> fleet = usage.scan(usage.hosts().keySet());
    HostScan own =
        fleet.stream().filter(scan -> scan.host().name().equals(host)).findFirst().orElseThrow();
    LiveHost state = own.state();
    if (state == null) {
      throw new DriftlineException(String.valueOf(own.host().error()));
    }
    return CleanupPlan.of(host, disk, new ImageNeeds(usage, own, state).among(fleet));
  }

  /**
   * Throws without a change unless a new plan still offers all of {@code chosen}. A step is an
   * index into them, and one that fails does not stop the rest.
   */
  public void apply(String host, List<Removal> chosen, Progress listener) {
    usage.workspace().requireWritable(host);
    if (!(usage.host(host) instanceof Host.Live live)) {
      throw new DriftlineException("This fleet is a recording, so nothing can be applied to it.");
    }
    List<Removal> offered = plan(host).removals();
    for (Removal removal : chosen) {
      if (offered.stream().noneMatch(removal::isSameAs)) {
        throw new DriftlineException(
            "Nothing was removed: since the plan was made, "
                + removal.target()
                + " has changed or may be needed. Plan again.");
      }
    }
    for (int step = 0; step < chosen.size(); step++) {
      if (listener.cancelled()) {
        listener.step(step, StepState.SKIPPED, "");
        continue;
      }
      listener.step(step, StepState.RUNNING, "");
      try {
        remove(live.engine(), chosen.get(step).image());
        listener.step(step, StepState.DONE, "");
      } catch (EngineException e) {
        listener.step(
            step, StepState.FAILED, new Secrets(usage.scanner().names()).text(e.getMessage()));
      }
    }
  }

  /** Never by force, so the engine itself refuses an image that a container has taken meanwhile. */
  private static void remove(Engine engine, @Nullable StoredImage image) {
    if (image == null) {
      engine.post(ApiPath.of("/build/prune"), null, PRUNE_LIMIT);
      return;
    }
    // An image with several names goes only once it has a single one.
    for (String name :
        Lists.concat(Lists.concat(image.tags(), image.digests()), List.of(image.id()))) {
      if (engine
          .find(ApiPath.of("/images/{}/json", name))
          .filter(found -> found.path("Id").asText().equals(image.id()))
          .isPresent()) {
        // Its parents were not part of the plan.
        engine.delete(ApiPath.of("/images/{}", name).with("noprune", "1"));
      }
    }
  }
}
