package dev.driftline.drift.report;

import dev.driftline.base.Origin;
import dev.driftline.drift.report.swarm.SwarmServiceReport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One service. An orphan is {@code UNMANAGED}, and has no desired image.
 *
 * @param fields those of the container that differs most; for a missing service, the desired side
 * @param swarm null unless it is a swarm service, whose containers are its live tasks
 */
public record ServiceReport(
    String name,
    SyncState sync,
    Health health,
    @Nullable String desiredImage,
    int desiredReplicas,
    @Nullable Origin origin,
    List<ContainerReport> containers,
    List<FieldComparison> fields,
    @Nullable SwarmServiceReport swarm) {

  public ServiceReport {
    // Masking copies the fields, which a large fleet would then hold twice.
    for (ContainerReport container : containers) {
      if (container.fields().equals(fields)) {
        fields = container.fields();
        break;
      }
    }
  }

  /** A service outside a swarm. */
  public ServiceReport(
      String name,
      SyncState sync,
      Health health,
      @Nullable String desiredImage,
      int desiredReplicas,
      @Nullable Origin origin,
      List<ContainerReport> containers,
      List<FieldComparison> fields) {
    this(name, sync, health, desiredImage, desiredReplicas, origin, containers, fields, null);
  }

  public ServiceReport with(
      SyncState state, List<ContainerReport> members, List<FieldComparison> compared) {
    return new ServiceReport(
        name, state, health, desiredImage, desiredReplicas, origin, members, compared, swarm);
  }

  public ServiceReport inSwarm(@Nullable SwarmServiceReport details) {
    return new ServiceReport(
        name, sync, health, desiredImage, desiredReplicas, origin, containers, fields, details);
  }
}
