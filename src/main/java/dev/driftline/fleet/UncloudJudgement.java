package dev.driftline.fleet;

import dev.driftline.apply.SyncListener;
import dev.driftline.engine.Engine;
import dev.driftline.engine.HostFiles;
import dev.driftline.plan.Plan;
import dev.driftline.plan.PlanOptions;
import dev.driftline.report.StackReport;
import dev.driftline.secrets.Secrets;
import dev.driftline.uncloud.ClusterStack;
import dev.driftline.uncloud.Deployment;
import dev.driftline.uncloud.Share;
import java.util.List;

/**
 * A stack that Uncloud runs, seen from one of its machines.
 *
 * @param whole whether the report covers every machine's containers, as a sync changes them all
 */
record UncloudJudgement(ClusterStack stack, Share share, List<Share> all, boolean whole)
    implements Judgement {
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
  public void apply(Plan plan, Engine engine, HostFiles hostFiles, SyncListener listener) {
    stack.uc().deploy(plan.options(), stack.machines(), listener);
  }

  @Override
  public List<ImageUse> imageUses() {
    return List.of();
  }
}
