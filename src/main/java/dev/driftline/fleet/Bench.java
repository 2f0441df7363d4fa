package dev.driftline.fleet;

import dev.driftline.check.Projects;
import dev.driftline.engine.HostReader;
import dev.driftline.live.Container;
import dev.driftline.live.DriftlineLabels;
import dev.driftline.live.Labelled;
import dev.driftline.live.LiveHost;
import dev.driftline.model.Desk;
import dev.driftline.report.StackReport;
import dev.driftline.workspace.StackConfig;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** One read of a host, against which files other than a stack's current ones can be judged too. */
record Bench(
    Host host,
    HostReader reader,
    LiveHost running,
    Projects projects,
    List<StackConfig> neighbours,
    Function<StackFiles, LoadedStack> loader,
    Desk desk) {

  /** Not masked. Throws if the files do not load. */
  StackReport judge(StackFiles files) {
    return judgement(files).report();
  }

  Judgement judgement(StackFiles files) {
    LoadedStack stack = loader.apply(files);
    return stack.judge(
        LoadedStack.read(List.of(stack), Set.of(), running, reader),
        projects,
        neighbours,
        false,
        desk);
  }

  AppliedCommits applied(StackConfig stack) {
    return new AppliedCommits(
        desk, host.address(), stack.project(), service -> labels(stack, service));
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
