package dev.driftline.compare;

import dev.driftline.live.Inventory;
import dev.driftline.live.Network;
import dev.driftline.live.Volume;
import dev.driftline.report.FieldComparison;
import dev.driftline.translate.DesiredResource;
import dev.driftline.translate.DesiredStack;
import java.util.List;

/** Compares networks and volumes. Fields are named as in {@code networks.backend.driver}. */
public final class ResourceComparer {
  private ResourceComparer() {}

  /** A difference has the remedy {@code RECREATE}. */
  public static List<FieldComparison> network(
      DesiredStack stack, DesiredResource desired, Network live, Inventory host) {
    throw new UnsupportedOperationException();
  }

  /** A difference has the remedy {@code MANUAL}, since a volume is never re-created. */
  public static List<FieldComparison> volume(
      DesiredStack stack, DesiredResource desired, Volume live) {
    throw new UnsupportedOperationException();
  }
}
