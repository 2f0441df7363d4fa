package dev.driftline.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.read.RecordedHost;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.StopTimeout;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.fleet.logs.FleetLogs;
import dev.driftline.fleet.logs.LogListener;
import dev.driftline.fleet.logs.LogQuery;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A console whose masks come from a fresh visit to the host. */
record FleetConsole(
    Workspace workspace,
    Function<String, HostScan> scans,
    Function<HostScan, RecordedHost> masked,
    Function<String, Host.Live> live,
    FleetLogs logs,
    ContainerShells shells,
    SecretNames names)
    implements Console {

  @Override
  public JsonNode inspect(StackId stack, Item item, String name) {
    HostScan scan = scans.apply(stack.host());
    Inventory inventory = inventory(scan, masked.apply(scan).state());
    Optional<JsonNode> found =
        switch (item) {
          case CONTAINER -> inventory.container(name).map(Container::json);
          case SERVICE -> swarmService(inventory, stack, name).map(SwarmService::json);
          case NETWORK -> inventory.network(name).map(Network::json);
          case VOLUME -> inventory.volume(name).map(Volume::json);
        };
    return found.orElseThrow(
        () -> new DriftlineException("That " + item.word() + " is not on " + stack.host() + "."));
  }

  @Override
  public void logs(LogQuery query, LogListener listener) {
    logs.read(query, listener);
  }

  @Override
  public List<String> shellCommand(String host, String containerId) {
    return shells.command(host, containerId);
  }

  @Override
  public void power(String host, List<String> containerIds, Power power) {
    workspace.requireWritable(host);
    Engine engine = live.apply(host).engine();
    JsonNode info = engine.get(ApiPath.of("/info"));
    for (String id : containerIds) {
      Container container = new Container(engine.get(ApiPath.of("/containers/{}/json", id)));
      if (container.hasLabel(SwarmState.TASK)) {
        throw new DriftlineException(
            container.name() + " is a task, which only its swarm starts and stops.");
      }

      String verb =
          power == Power.START && container.status().equals("paused") ? "unpause" : power.word();
      try {
        engine.post(
            ApiPath.of("/containers/{}/" + verb, id),
            null,
            Duration.ofMinutes(1).plus(StopTimeout.of(container, info)));
      } catch (EngineException e) {
        HostScan scan = scans.apply(host);
        Secrets secrets = new Secrets(names);
        secrets.learn(container);
        scan.verdicts().forEach(verdict -> verdict.assessment().teach(secrets));
        throw new DriftlineException(container.name() + ": " + secrets.text(e.getMessage()), e);
      }
    }
  }

  private Optional<SwarmService> swarmService(Inventory inventory, StackId stack, String service) {
    String project =
        workspace.stacks().stream()
            .filter(each -> each.id().equals(stack))
            .findFirst()
            .map(StackConfig::project)
            .orElse(stack.name());
    return inventory.swarm().services().stream()
        .filter(each ->
            each.shortName().equals(service)
                && (each.stack().equals(project) || each.name().equals(project)))
        .findFirst();
  }

  private static Inventory inventory(HostScan scan, @Nullable LiveHost state) {
    if (state == null) {
      throw new DriftlineException(String.valueOf(scan.host().error()));
    }
    return state.inventory();
  }
}
