package dev.driftline.mode.api;

import dev.driftline.actual.read.HostReader;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.secrets.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One declared stack beside its host, whatever its mode. Nothing that it returns is masked yet. */
public interface Assessment {
  StackReport report();

  /** Teaches the secrets of its desired side and of its live objects. */
  void teach(Secrets secrets);

  Plan plan(PlanOptions options);

  /** Whether a plan that was made earlier still rests on the same files and objects. */
  boolean supports(Plan plan);

  /** Throws a {@link DriftlineException} that says what failed. */
  void apply(Plan plan, HostAccess host, SyncListener listener);

  /**
   * Notes on what its containers wrote outside their mounts. It asks the host, which is slow for a
   * large image.
   */
  default List<Finding> ownFiles(Set<String> services) {
    return List.of();
  }

  /** The images that its services run. */
  default List<ImageUse> imageUses() {
    return List.of();
  }

  /**
   * What runs, in a form that can be recorded and returned to. Empty if this mode cannot return.
   */
  default Optional<RunningStack> running(Project project, HostReader reader) {
    return Optional.empty();
  }
}
