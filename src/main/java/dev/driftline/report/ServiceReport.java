package dev.driftline.report;

import dev.driftline.model.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One service. An orphan is {@code UNMANAGED}, and has no desired image.
 *
 * @param fields those of the container that differs most; for a missing service, the desired side
 */
public record ServiceReport(
    String name,
    SyncState sync,
    Health health,
    @Nullable String desiredImage,
    int desiredReplicas,
    @Nullable Origin origin,
    List<ContainerReport> containers,
    List<FieldComparison> fields) {}
