package dev.driftline.mode.uncloud;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.LoadedStack;
import dev.driftline.mode.api.Mode;
import dev.driftline.mode.api.ScannedHost;
import dev.driftline.mode.api.UnknownAssessment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An Uncloud cluster's services, read from their labels and synced by {@code uc deploy}. */
public record UncloudMode() implements Mode {
  @Override
  public boolean spansHosts() {
    return true;
  }

  @Override
  public HostPaths hostPaths(StackFiles files, @Nullable Project project, ScannedHost host) {
    return new HostPaths.Local(host.computer().home());
  }

  @Override
  public LoadedStack translate(StackRead read, ScannedHost host) {
    StackFiles source = read.files();
    Project project = read.project();
    if (!source.files().decrypted().isEmpty()) {
      throw new InputException(
          new Origin(Collections.min(source.files().decrypted().keySet()), 0),
          "uc would deploy this SOPS file as ciphertext. Use secret:// with an x-command that runs sops.");
    }
    // uc knows nothing of generators, SOPS and overlays, but a copy from git includes the overlay.
    boolean readable =
        source.output().documents().isEmpty()
            && project.secretUses().stream()
                .allMatch(use -> project.providers().containsKey(use.variable()))
            && (!source.isLocal() || source.config().source().overlay() == null);
    return new UncloudProject(
        source.config(),
        project,
        source.files(),
        host.inventory(),
        readable ? source::workFolder : null);
  }

  @Override
  public List<Assessment> together(List<Assessment> byHost) {
    List<UncloudResult> results = new ArrayList<>();
    for (Assessment each : byHost) {
      if (!(each instanceof UncloudResult result)) {
        return unknown(byHost, each.report().findings().getFirst());
      }
      results.add(result);
    }
    List<MachineState> machines = results.stream().map(UncloudResult::share).toList();
    UncloudProject first = machines.getFirst().stack();
    if (machines.stream()
        .anyMatch(machine -> !machine.stack().project().model().equals(first.project().model()))) {
      Origin origin = first.config().origin();
      return unknown(
          byHost,
          Finding.warning(
                  Kind.SOURCE,
                  origin
                      + ": overrides give the machines different files, but Uncloud deploys one project to all.")
              .at(origin));
    }
    ClusterStack stack = new ClusterStack(machines, results.getFirst().stack().uc());
    return results.stream()
        .<Assessment>map(alone -> new UncloudResult(stack, alone.share(), machines, alone.whole()))
        .toList();
  }

  @Override
  public Optional<ContainerReport> failing(Plan plan, StackReport after) {
    return Deployment.failing(plan, after);
  }

  /** What runs on each machine is known, but not whether it should. */
  private static List<Assessment> unknown(List<Assessment> byHost, Finding cause) {
    return byHost.stream()
        .map(each -> {
          if (!(each instanceof UncloudResult alone)) {
            return each;
          }
          StackReport local = alone.report();
          List<ServiceReport> services =
              local.services().stream()
                  .filter(service -> !service.containers().isEmpty())
                  .map(service ->
                      new ServiceReport(
                          service.name(),
                          SyncState.UNKNOWN,
                          service.health(),
                          service.desiredImage(),
                          service.containers().size(),
                          service.origin(),
                          service.containers(),
                          service.fields()))
                  .toList();
          UncloudProject stack = alone.share().stack();
          return new UnknownAssessment(
              new StackReport(
                  local.id(),
                  local.source(),
                  SyncState.UNKNOWN,
                  Health.UNKNOWN,
                  List.of(cause),
                  services,
                  List.of()),
              stack.config(),
              stack.containers());
        })
        .toList();
  }
}
