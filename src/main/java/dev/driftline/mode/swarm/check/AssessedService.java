package dev.driftline.mode.swarm.check;

import dev.driftline.actual.state.SwarmService;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.mode.swarm.compare.SpecComparison;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One declared service of a swarm stack.
 *
 * @param live null when it does not exist
 * @param blocked whether something that only the operator can put right keeps it from deploying
 */
public record AssessedService(
    @Nullable SwarmService live,
    SpecComparison comparison,
    List<FileUse> files,
    boolean blocked,
    ServiceReport report,
    List<Finding> findings) {

  public String name() {
    return report.name();
  }
}
