package dev.driftline.swarm.check;

import dev.driftline.compose.Project;
import dev.driftline.live.Inventory;
import dev.driftline.live.SwarmState;
import dev.driftline.model.Ignores;
import dev.driftline.swarm.placement.Scheduler;
import dev.driftline.swarm.spec.DesiredSwarm;
import dev.driftline.workspace.StackConfig;

/** A swarm stack's desired side, and the manager that it is judged on. */
public record SwarmContext(StackConfig config, DesiredSwarm desired, Inventory inventory) {
  public SwarmState swarm() {
    return inventory.swarm();
  }

  public Project project() {
    return desired.project();
  }

  public Ignores ignores() {
    return config.ignores();
  }

  public Scheduler scheduler() {
    return new Scheduler(swarm(), inventory.networks(), desired.networks());
  }
}
