package dev.driftline.mode.swarm.check;

import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.base.Ignores;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.report.swarm.TaskReport.Phase;
import dev.driftline.mode.swarm.health.TaskHistory;
import dev.driftline.mode.swarm.placement.Scheduler;
import dev.driftline.mode.swarm.spec.DesiredSwarm;
import java.util.stream.Stream;

/** A swarm stack's desired side, and the manager that it is judged on. */
public record SwarmContext(StackConfig config, DesiredSwarm desired, LiveHost host) {
  public Inventory inventory() {
    return host.inventory();
  }

  public SwarmState swarm() {
    return inventory().swarm();
  }

  public Project project() {
    return desired.project();
  }

  public String namespace() {
    return config.project();
  }

  /** Those that run in the stack's namespace. */
  public Stream<SwarmService> ownServices() {
    return swarm().services().stream().filter(service -> service.stack().equals(namespace()));
  }

  public Ignores ignores() {
    return config.ignores();
  }

  public Scheduler scheduler() {
    return new Scheduler(swarm(), inventory().networks(), desired.networks());
  }

  /**
   * Whether a task on this host runs another image than its tag now names here. Only a service
   * without a digest follows a tag, and the other nodes' images are out of reach.
   */
  boolean tagMoved(SwarmService service) {
    Image named = host.image(service.image()).orElse(null);
    if (named == null || service.image().contains("@")) {
      return false;
    }
    TaskHistory history = new TaskHistory(service, swarm(), false);
    return history.in(Phase.RUNNING).stream()
        .filter(history::isCurrent)
        .map(task -> task.status().at("/ContainerStatus/ContainerID").asText())
        .flatMap(id -> inventory().container(id).stream())
        .anyMatch(container -> !named.isRunBy(container));
  }
}
