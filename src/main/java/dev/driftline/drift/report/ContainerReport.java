package dev.driftline.drift.report;

import java.util.List;

/**
 * One live container.
 *
 * @param status in words, such as {@code running} or {@code exited with 137}
 * @param image the reference that it was created from
 * @param ports those of the host that lead to it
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
    List<FieldComparison> fields,
    List<String> ports) {
  /** One that publishes no port. */
  public ContainerReport(
      String id,
      String name,
      String status,
      String image,
      String imageId,
      SyncState sync,
      Health health,
      Owner owner,
      List<FieldComparison> fields) {
    this(id, name, status, image, imageId, sync, health, owner, fields, List.of());
  }

  public boolean running() {
    return status.startsWith("running");
  }

  public ContainerReport with(SyncState state, List<FieldComparison> compared) {
    return new ContainerReport(
        id, name, status, image, imageId, state, health, owner, compared, ports);
  }
}
