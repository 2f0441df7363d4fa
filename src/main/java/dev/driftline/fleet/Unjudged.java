package dev.driftline.fleet;

import dev.driftline.apply.SyncListener;
import dev.driftline.check.Projects;
import dev.driftline.check.Undeclared;
import dev.driftline.engine.Engine;
import dev.driftline.engine.HostFiles;
import dev.driftline.live.Container;
import dev.driftline.live.LiveHost;
import dev.driftline.model.DriftlineException;
import dev.driftline.model.InputException;
import dev.driftline.model.Origin;
import dev.driftline.plan.Plan;
import dev.driftline.plan.PlanOptions;
import dev.driftline.report.Finding;
import dev.driftline.report.Health;
import dev.driftline.report.Kind;
import dev.driftline.report.StackReport;
import dev.driftline.report.SyncState;
import dev.driftline.secrets.Secrets;
import dev.driftline.secrets.SwarmMasking;
import dev.driftline.swarm.check.LiveServices;
import dev.driftline.workspace.StackConfig;
import java.util.List;
import java.util.Objects;

/** A stack whose host or files could not be read. */
record Unjudged(StackReport report, StackConfig config, List<Container> containers)
    implements Judgement {

  static Unjudged unreachable(StackConfig config, String error) {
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
    return new Unjudged(report, config, List.of());
  }

  static Unjudged broken(
      StackConfig config, RuntimeException fault, LiveHost host, Projects projects) {
    Origin origin = fault instanceof InputException input ? input.origin() : config.origin();
    String message =
        fault instanceof InputException
            ? fault.getMessage()
            : origin + ": " + Faults.describe(fault);
    Finding cause = Finding.warning(Kind.SOURCE, Objects.requireNonNull(message)).at(origin);
    if (config.mode() == StackConfig.Mode.SWARM) {
      LiveServices running = new LiveServices(host.inventory());
      return new Unjudged(
          running.unknown(config, cause),
          config,
          running.of(config.project()).stream().flatMap(SwarmMasking::asContainers).toList());
    }
    return new Unjudged(
        new Undeclared(host, projects).unknown(config, cause),
        config,
        projects.members(config.project()));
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
  public void apply(Plan plan, Engine engine, HostFiles hostFiles, SyncListener listener) {
    throw new DriftlineException("The state of " + report.id() + " is unknown.");
  }

  @Override
  public List<ImageUse> imageUses() {
    return List.of();
  }
}
