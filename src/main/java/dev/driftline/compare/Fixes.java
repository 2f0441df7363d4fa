package dev.driftline.compare;

import dev.driftline.live.Inventory;
import dev.driftline.report.Remedy;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The remedies. The engine's {@code /update} takes zero to mean "keep", so cannot unset a limit.
 */
final class Fixes {
  static final Field.Fix RECREATE = (scene, key) -> Remedy.RECREATE;
  static final Field.Fix UPDATE = updateIf(scene -> true);
  static final Field.Fix RESTART = updateIf(scene -> !scene.live().host("AutoRemove").asBoolean());

  /** Swap is sent along with the memory limit, which has to be there. */
  static final Field.Fix SWAP = updateIfSet("Memory");

  static final Field.Fix MOUNT = (scene, target) -> manualIf(MountCarrier.losesData(scene, target));
  static final Field.Fix VOLUMES_FROM =
      (scene, key) -> manualIf(MountCarrier.losesSharedData(scene));

  private Fixes() {}

  /** The engine refuses {@code key} while the container has one of {@code conflicts}. */
  static Field.Fix updateIfSet(String key, String... conflicts) {
    return updateIf(scene ->
        Formats.text(scene.desired().host(key)) != null
            && scene.desired().host(key).asLong(1) != 0
            && Stream.of(conflicts).allMatch(each -> scene.live().host(each).asLong() <= 0));
  }

  private static Field.Fix updateIf(Predicate<Scene> reachable) {
    return (scene, key) -> {
      Inventory host = scene.inventory();
      boolean updates = !host.podman() && !host.info().path("OSType").asText().equals("windows");
      return updates && reachable.test(scene) ? Remedy.UPDATE : Remedy.RECREATE;
    };
  }

  private static Remedy manualIf(boolean losesData) {
    return losesData ? Remedy.MANUAL : Remedy.RECREATE;
  }
}
