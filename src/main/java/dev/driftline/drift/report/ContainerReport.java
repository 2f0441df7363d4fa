package dev.driftline.drift.report;

import java.util.List;

/**
 * One live container.
 *
 * @param status in words, such as {@code running} or {@code exited with 137}
 * @param image the reference that it was created from
 */
public record ContainerReport(
    String id,
    String name,
    String status,
    String image,
    String imageId,
    SyncState sync,
    Health health,
    Owner owner,
    List<FieldComparison> fields) {

  public ContainerReport with(SyncState state, List<FieldComparison> compared) {
    return new ContainerReport(id, name, status, image, imageId, state, health, owner, compared);
  }
}
