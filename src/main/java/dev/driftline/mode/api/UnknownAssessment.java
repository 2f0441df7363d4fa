package dev.driftline.mode.api;

import dev.driftline.actual.state.Container;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Faults;
import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.secrets.Secrets;
import java.util.List;

/** A report with nothing to plan from, as of a stack whose host or files could not be read. */
public record UnknownAssessment(
    StackReport report, StackConfig config, List<Container> containers, List<ImageUse> imageUses)
    implements Assessment {
  public UnknownAssessment(StackReport report, StackConfig config, List<Container> containers) {
    this(report, config, containers, List.of());
  }

  public static UnknownAssessment unreachable(StackConfig config, String error) {
    Finding cause =
        Finding.warning(Kind.HEALTH, "Host " + config.id().host() + " could not be read. " + error);
    StackReport report =
        new StackReport(
            config.id(),
            config.folder().toString(),
            SyncState.UNKNOWN,
            Health.UNKNOWN,
            List.of(cause),
            List.of(),
            List.of());
    return new UnknownAssessment(report, config, List.of());
  }

  /** Why a stack did not load, at the line concerned. */
  public static Finding cause(StackConfig config, RuntimeException fault) {
    Origin origin = fault instanceof InputException input ? input.origin() : config.origin();
    return Finding.warning(
            Kind.SOURCE,
            fault instanceof InputException input
                ? input.getMessage()
                : origin + ": " + Faults.describe(fault))
        .at(origin);
  }

  @Override
  public void teach(Secrets secrets) {
    config.environment().forEach(secrets::learn);
    containers.forEach(secrets::learn);
  }

  @Override
  public Plan plan(PlanOptions options) {
    return Plan.none(report, options, List.of());
  }

  @Override
  public boolean supports(Plan plan) {
    return false;
  }

  @Override
  public void apply(Plan plan, HostAccess host, SyncListener listener) {
    throw new DriftlineException("The state of " + report.id() + " is unknown.");
  }
}
