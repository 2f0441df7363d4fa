package dev.driftline.drift.report;

import dev.driftline.drift.report.swarm.NodeReport;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One host at the time that it was read.
 *
 * @param error why it is unreachable and what to do; null when it was read
 * @param engine such as {@code Docker 28.5.2}
 * @param nodes those of the swarm that it manages
 */
public record HostReport(
    String name,
    String address,
    @Nullable String error,
    @Nullable String engine,
    List<String> warnings,
    Instant readAt,
    List<NodeReport> nodes) {

  /** A host that manages no swarm. */
  public HostReport(
      String name,
      String address,
      @Nullable String error,
      @Nullable String engine,
      List<String> warnings,
      Instant readAt) {
    this(name, address, error, engine, warnings, readAt, List.of());
  }

  public HostReport managing(List<NodeReport> swarmNodes) {
    return new HostReport(name, address, error, engine, warnings, readAt, swarmNodes);
  }

  public boolean reachable() {
    return error == null;
  }
}
