package dev.driftline.mode.api;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Faults;
import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.check.Undeclared;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.drift.secrets.SwarmMasking;
import dev.driftline.mode.swarm.check.LiveServices;
import java.util.List;
import java.util.Objects;

/** A stack whose host or files could not be read. */
public record UnknownAssessment(StackReport report, StackConfig config, List<Container> containers)
    implements Assessment {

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

  public static UnknownAssessment broken(
      StackConfig config, RuntimeException fault, LiveHost host, Projects projects) {
    Origin origin = fault instanceof InputException input ? input.origin() : config.origin();
    String message =
        fault instanceof InputException
            ? fault.getMessage()
            : origin + ": " + Faults.describe(fault);
    Finding cause = Finding.warning(Kind.SOURCE, Objects.requireNonNull(message)).at(origin);
    if (config.mode() == StackConfig.Mode.SWARM) {
      LiveServices running = new LiveServices(host.inventory());
      return new UnknownAssessment(
          running.unknown(config, cause),
          config,
          running.of(config.project()).stream().flatMap(SwarmMasking::asContainers).toList());
    }
    return new UnknownAssessment(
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
