package dev.driftline.drift.plan;

import dev.driftline.actual.backup.Backup;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.swarm.PlacementReport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a sync would do. The plan that is shown is the value that runs.
 *
 * @param before the report that it was made from; when that is unknown, there are no operations
 * @param basis a digest of the files and objects that it rests on; never shown or stored
 * @param leftAlone drift that will remain: manual remedies, and orphans without pruning
 * @param cautions what the operator should weigh before confirming
 */
public record Plan(
    StackReport before,
    PlanOptions options,
    String basis,
    List<Operation> operations,
    List<Finding> leftAlone,
    List<String> cautions) {

  /** A plan with no operations, for a stack that cannot be synced. */
  public static Plan none(StackReport before, PlanOptions options, List<Finding> leftAlone) {
    return new Plan(before, options, "", List.of(), leftAlone, List.of());
  }

  /** In a swarm, where the tasks would go of each service that the plan deploys. */
  public Map<String, PlacementReport> placements() {
    Map<String, PlacementReport> placements = new LinkedHashMap<>();
    for (ServiceReport service : before.services()) {
      if (service.swarm() != null
          && operations.stream().anyMatch(operation -> operation.schedules(service.name()))) {
        placements.put(service.name(), service.swarm().placement());
      }
    }
    return placements;
  }

  /** Every field that one of its operations changes, with both values. */
  public List<FieldChange> changes(Operation operation) {
    return FieldChange.of(operation, before);
  }

  /** For a plan that ends in a backup, what that will hold. */
  public @Nullable Backup foreseenBackup() {
    return operations.isEmpty() ? null : operations.getLast().foreseenBackup();
  }

  public StackId stack() {
    return before.id();
  }
}
