package dev.driftline.compare;

import dev.driftline.live.Inventory;
import dev.driftline.report.Remedy;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The remedies. The engine's {@code /update} takes zero to mean "keep", so cannot unset a limit.
 */
final class Fixes {
  static final Field.Fix RECREATE = manualIf((scene, key) -> false);
  static final Field.Fix NONE = new Field.Fix(Remedy.NONE, (scene, key) -> true, Remedy.NONE);
  static final Field.Fix UPDATE = updateIf(scene -> true);
  static final Field.Fix RESTART = updateIf(scene -> !scene.live().host("AutoRemove").asBoolean());

  /** Swap is sent along with the memory limit, which has to be there. */
  static final Field.Fix SWAP = updateIfSet("Memory");

  static final Field.Fix MOUNT = manualIf(MountCarrier::losesData);
  static final Field.Fix VOLUMES_FROM =
      manualIf((scene, key) -> MountCarrier.losesSharedData(scene));

  private Fixes() {}

  /** The engine refuses {@code key} while the container has one of {@code conflicts}. */
  static Field.Fix updateIfSet(String key, String... conflicts) {
    return updateIf(scene ->
        Formats.text(scene.desired().host(key)) != null
            && scene.desired().host(key).asLong(1) != 0
            && Stream.of(conflicts).allMatch(each -> scene.live().host(each).asLong() <= 0));
  }

  private static Field.Fix updateIf(Predicate<Scene> reachable) {
    return new Field.Fix(
        Remedy.UPDATE,
        (scene, key) -> canUpdate(scene.inventory()) && reachable.test(scene),
        Remedy.RECREATE);
  }

  private static boolean canUpdate(Inventory host) {
    return !host.podman() && !host.info().path("OSType").asText().equals("windows");
  }

  private static Field.Fix manualIf(BiPredicate<Scene, String> losesData) {
    return new Field.Fix(Remedy.RECREATE, losesData.negate(), Remedy.MANUAL);
  }
}
