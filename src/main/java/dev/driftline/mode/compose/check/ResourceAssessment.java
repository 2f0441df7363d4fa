package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.Network;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.mode.compose.translate.DesiredResource;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One network or volume beside the live one.
 *
 * @param live null when the host lacks it
 * @param inTheWay the stack's other networks that hold its subnet, and that a sync can remove
 * @param obstacle what keeps the services that use it from getting a new container
 */
public record ResourceAssessment(
    ResourceReport.Type type,
    DesiredResource desired,
    @Nullable Labelled live,
    List<FieldComparison> fields,
    List<Finding> findings,
    @Nullable Finding obstacle,
    List<Network> inTheWay) {
  ResourceAssessment(
      ResourceReport.Type type,
      DesiredResource desired,
      @Nullable Labelled live,
      List<FieldComparison> fields,
      List<Finding> findings,
      @Nullable Finding obstacle) {
    this(type, desired, live, fields, findings, obstacle, List.of());
  }

  public boolean needsCreating() {
    return live == null && !desired.external();
  }

  public boolean usedBy(DesiredService service) {
    return (type == ResourceReport.Type.NETWORK ? service.networks() : service.volumes())
        .contains(desired.name());
  }

  /** The fields that a re-creation would correct. */
  public List<String> recreatable() {
    return fields.stream()
        .filter(field -> field.differs() && field.remedy() == Remedy.RECREATE)
        .map(FieldComparison::field)
        .toList();
  }
}
