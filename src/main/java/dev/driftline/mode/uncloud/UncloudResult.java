package dev.driftline.mode.uncloud;

import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.HostAccess;
import java.util.List;

/**
 * A stack that Uncloud runs, seen from one of its machines.
 *
 * @param whole whether the report covers every machine's containers, as a sync changes them all
 */
public record UncloudResult(
    ClusterStack stack, MachineState share, List<MachineState> all, boolean whole)
    implements Assessment {
  @Override
  public StackReport report() {
    return whole ? stack.wholeReport(share) : stack.report(share);
  }

  @Override
  public void teach(Secrets secrets) {
    secrets.learn(share.stack().project());
    all.forEach(each -> each.stack().containers().forEach(secrets::learn));
  }

  @Override
  public Plan plan(PlanOptions options) {
    return Deployment.plan(stack, stack.wholeReport(share), options);
  }

  @Override
  public boolean supports(Plan plan) {
    return stack.basis().equals(plan.basis());
  }

  @Override
  public void apply(Plan plan, HostAccess host, SyncListener listener) {
    stack.uc().deploy(plan.options(), stack.machines(), listener);
  }
}
