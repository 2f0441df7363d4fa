package dev.driftline.fleet.usage;

import dev.driftline.drift.report.HostReport;
import dev.driftline.feature.usage.ContainerUsage;
import dev.driftline.feature.usage.DiskReport;
import dev.driftline.feature.usage.Limits;
import dev.driftline.feature.usage.OpenPort;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One host's containers and ports. Both are empty if it could not be read.
 *
 * @param onHostNetwork the containers whose ports the engine does not know
 * @param disk null unless it was asked for
 */
public record HostUsage(
    HostReport host,
    Limits capacity,
    List<ContainerUsage> containers,
    List<OpenPort> ports,
    List<String> onHostNetwork,
    @Nullable DiskReport disk) {
  static HostUsage unread(HostReport host) {
    return new HostUsage(host, new Limits(0, 0), List.of(), List.of(), List.of(), null);
  }
}
