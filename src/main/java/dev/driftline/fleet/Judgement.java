package dev.driftline.fleet;

import dev.driftline.apply.SyncListener;
import dev.driftline.engine.Engine;
import dev.driftline.engine.HostFiles;
import dev.driftline.plan.Plan;
import dev.driftline.plan.PlanOptions;
import dev.driftline.report.StackReport;
import dev.driftline.secrets.Secrets;
import java.util.List;

/** One declared stack beside its host, whatever its mode. Nothing that it returns is masked yet. */
interface Judgement {
  StackReport report();

  /** Teaches the secrets of its desired side and of its live objects. */
  void teach(Secrets secrets);

  Plan plan(PlanOptions options);

  /** Whether a plan that was made earlier still rests on the same files and objects. */
  boolean supports(Plan plan);

  /** Throws a {@link DriftlineException} that says what failed. */
  void apply(Plan plan, Engine engine, HostFiles hostFiles, SyncListener listener);

  /** The images that its services run. */
  List<ImageUse> imageUses();
}
