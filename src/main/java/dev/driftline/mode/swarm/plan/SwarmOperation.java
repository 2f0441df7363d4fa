package dev.driftline.mode.swarm.plan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.SwarmFile;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Operation;
import dev.driftline.mode.swarm.spec.DesiredFile;
import dev.driftline.mode.swarm.spec.DesiredNetwork;
import dev.driftline.mode.swarm.spec.FileKind;
import dev.driftline.mode.swarm.spec.ServiceMode;
import org.jspecify.annotations.Nullable;

/** One step of a swarm stack's plan. Specs hold secrets, so none prints them. */
public sealed interface SwarmOperation extends Operation {
  @Override
  default Action action() {
    return switch (this) {
      case CreateNetwork _, CreateFile _ -> Action.CREATE;
      case Relabel _ -> Action.UPDATE;
      case Deploy deploy ->
          deploy.live == null
              ? Action.CREATE
              : (ServiceMode.of(deploy.live.spec()) == ServiceMode.of(deploy.spec)
                  ? Action.UPDATE
                  : Action.RECREATE);
      case Remove _ -> Action.REMOVE;
    };
  }

  @Override
  default String target() {
    return switch (this) {
      case CreateNetwork create -> "network " + create.network.name();
      case CreateFile create -> create.file.kind().word() + " " + create.name;
      case Relabel relabel -> relabel.kind.word() + " " + relabel.file.name();
      case Deploy deploy -> deploy.spec.path("Name").asText();
      case Remove remove -> remove.target;
    };
  }

  /** Creates a network of the stack. */
  record CreateNetwork(DesiredNetwork network) implements SwarmOperation {
    @Override
    public String reason() {
      return "it does not exist";
    }
  }

  /** Creates a config or a secret, or its next version. */
  record CreateFile(DesiredFile file, String name, String reason) implements SwarmOperation {}

  /** Gives a config or a secret the labels in {@code spec}. */
  record Relabel(FileKind kind, SwarmFile file, ObjectNode spec) implements SwarmOperation {
    @Override
    public String reason() {
      return "labels";
    }

    @Override
    public String toString() {
      return target();
    }
  }

  /**
   * Hands a service's spec to the manager.
   *
   * @param live the service as the plan saw it; null to create it
   */
  record Deploy(String service, ObjectNode spec, @Nullable SwarmService live, String reason)
      implements SwarmOperation {
    @Override
    public boolean schedules(String name) {
      return service.equals(name);
    }

    @Override
    public String toString() {
      return target();
    }
  }

  /** Removes an orphan, or a superseded config or secret. {@code type} is the API's word for it. */
  record Remove(String type, String id, String target, String reason) implements SwarmOperation {}
}
