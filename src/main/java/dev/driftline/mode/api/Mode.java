package dev.driftline.mode.api;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.apply.ContainerLock;
import dev.driftline.drift.apply.LockStore;
import dev.driftline.drift.check.Undeclared;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of deployment. It translates a stack, whose {@link LoadedStack#assess} gives an {@link
 * Assessment} that can plan and apply. No code outside {@code mode} asks which kind it has.
 */
public interface Mode {
  /** Whether its host is a manager, which places the containers on any of its nodes. */
  default boolean schedulesTasks() {
    return false;
  }

  /** Whether one deploy serves all of a stack's hosts, by a tool that keeps the state itself. */
  default boolean spansHosts() {
    return false;
  }

  /** Whether the stack's host alone runs it, in containers that Driftline makes. */
  default boolean makesContainers() {
    return !schedulesTasks() && !spansHosts();
  }

  default ComposeLoader.Dialect dialect() {
    return ComposeLoader::load;
  }

  /**
   * Where relative paths lead, given the project if one is known yet. Throws if the host cannot run
   * this mode.
   */
  HostPaths hostPaths(StackFiles files, @Nullable Project project, ScannedHost host);

  /** Throws for what this mode cannot deploy. */
  LoadedStack translate(StackRead read, ScannedHost host);

  /** For a stack that did not load: what runs is known, but not whether it should. */
  default Assessment unknown(StackConfig config, Finding cause, ScannedHost host) {
    return new UnknownAssessment(
        new Undeclared(host.running(), host.projects()).unknown(config, cause),
        config,
        host.projects().members(config.project()));
  }

  /**
   * Assesses anew a stack that {@link #spansHosts}, from what each host alone showed. Keeps the
   * order.
   */
  default List<Assessment> together(List<Assessment> byHost) {
    return byHost;
  }

  default LockStore lock(Engine engine, String project) {
    return new ContainerLock(engine, project);
  }

  /** A service's live labels. Replicas from different commits say nothing about it as a whole. */
  default Map<String, String> labels(StackConfig stack, String service, ScannedHost host) {
    List<Container> containers =
        host.projects().members(stack.project()).stream()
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

  /** The exact image that each service runs. */
  default Stream<DeployedImage> images(StackReport report, StackConfig stack, LiveHost host) {
    return report.services().stream()
        .filter(service -> service.sync() != SyncState.UNMANAGED)
        .flatMap(service ->
            service.containers().stream()
                .limit(1)
                .map(container -> DeployedImage.of(service.name(), container, host)));
  }

  /** A container that a plan left failing, although the tool that ran it was content. */
  default Optional<ContainerReport> failing(Plan plan, StackReport after) {
    return Optional.empty();
  }
}
