package dev.driftline.mode.compose.compare;

import dev.driftline.actual.state.Inventory;
import dev.driftline.drift.fields.Formats;
import dev.driftline.drift.report.Remedy;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The remedies. The engine's {@code /update} takes zero to mean "keep", so cannot unset a limit.
 */
final class Fixes {
  static final Field.Fix RECREATE = manualIf((comparison, key) -> false);
  static final Field.Fix NONE = new Field.Fix(Remedy.NONE, (comparison, key) -> true, Remedy.NONE);
  static final Field.Fix UPDATE = updateIf(comparison -> true);
  static final Field.Fix RESTART =
      updateIf(comparison -> !comparison.live().host("AutoRemove").asBoolean());

  /** Swap is sent along with the memory limit, which has to be there. */
  static final Field.Fix SWAP = updateIfSet("Memory");

  static final Field.Fix MOUNT = manualIf(MountCarrier::losesData);
  static final Field.Fix VOLUMES_FROM =
      manualIf((comparison, key) -> MountCarrier.losesSharedData(comparison));

  private Fixes() {}

  /** The engine refuses {@code key} while the container has one of {@code conflicts}. */
  static Field.Fix updateIfSet(String key, String... conflicts) {
    return updateIf(comparison ->
        Formats.text(comparison.desired().host(key)) != null
            && comparison.desired().host(key).asLong(1) != 0
            && Stream.of(conflicts).allMatch(each -> comparison.live().host(each).asLong() <= 0));
  }

  private static Field.Fix updateIf(Predicate<Comparison> reachable) {
    return new Field.Fix(
        Remedy.UPDATE,
        (comparison, key) -> canUpdate(comparison.inventory()) && reachable.test(comparison),
        Remedy.RECREATE);
  }

  private static boolean canUpdate(Inventory host) {
    return !host.podman() && !host.info().path("OSType").asText().equals("windows");
  }

  private static Field.Fix manualIf(BiPredicate<Comparison, String> losesData) {
    return new Field.Fix(Remedy.RECREATE, losesData.negate(), Remedy.MANUAL);
  }
}
