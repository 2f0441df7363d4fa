package dev.driftline.apply;

import dev.driftline.engine.ApiPath;
import dev.driftline.live.Container;
import dev.driftline.live.DriftlineLabels;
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

  /** With the anonymous volumes that the engine made for it; those that it mounts by name stay. */
  private void remove(String id) {
    site.containers().find(id).filter(Container::running).ifPresent(site.containers()::stop);
    site.engine().delete(ApiPath.of("/containers/{}", id).with("force", "1").with("v", "1"));
  }
}
