package dev.driftline.fleet.scan;

import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Computer;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.report.StackReport;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.LoadedStack;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** One read of a host, against which files other than a stack's current ones can be judged too. */
public record HostAssessor(
    Host host,
    HostReader reader,
    LiveHost running,
    Projects projects,
    List<StackConfig> neighbours,
    Function<StackFiles, LoadedStack> loader,
    Computer computer) {

  /** Not masked. Throws if the files do not load. */
  public StackReport judge(StackFiles files) {
    return assessment(files).report();
  }

  public Assessment assessment(StackFiles files) {
    LoadedStack stack = loader.apply(files);
    return stack.judge(
        LoadedStack.read(List.of(stack), Set.of(), running, reader),
        projects,
        neighbours,
        false,
        computer);
  }

  AppliedCommits applied(StackConfig stack) {
    return new AppliedCommits(
        computer, host.address(), stack.project(), service -> labels(stack, service));
  }

  /** Replicas from different commits say nothing about the service as a whole. */
  private Map<String, String> labels(StackConfig stack, String service) {
    if (stack.mode() == StackConfig.Mode.SWARM) {
      return running
          .inventory()
          .swarm()
          .service(stack.project() + "_" + service)
          .map(Labelled::labels)
          .orElse(Map.of());
    }
    List<Container> containers =
        projects.members(stack.project()).stream()
            .filter(container -> container.service().equals(service))
            .toList();
    return containers.stream()
                .map(container -> container.label(DriftlineLabels.COMMIT))
                .distinct()
                .count()
            == 1
        ? containers.getFirst().labels()
        : Map.of();
  }
}
