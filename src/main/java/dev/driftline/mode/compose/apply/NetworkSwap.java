package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Network;
import dev.driftline.base.Json;
import dev.driftline.drift.apply.Step;
import dev.driftline.mode.compose.check.Interrupted;
import dev.driftline.mode.compose.check.KeptVolumes;
import dev.driftline.mode.compose.plan.ComposeOperation;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes a network anew under its containers, which keep their identity. */
final class NetworkSwap {
  private static final List<String> NETWORK_SETTINGS =
      List.of(
          "Name",
          "Driver",
          "Scope",
          "EnableIPv4",
          "EnableIPv6",
          "IPAM",
          "Internal",
          "Attachable",
          "Options",
          "Labels");
  private final SyncTarget target;
  private final Containers containers;
  private final Lifecycle lifecycle;

  private final ContainerMaker maker;

  NetworkSwap(SyncTarget target, Lifecycle lifecycle, ContainerMaker maker) {
    this.maker = maker;
    this.target = target;
    this.containers = target.containers();
    this.lifecycle = lifecycle;
  }

  void run(ComposeOperation.RecreateNetwork operation, Step step, Journal journal) {
    String name = operation.network().name();
    List<Container> attached = operation.attached();
    // An earlier step may have removed one of these, and is then the one to bring it back.
    List<Network> old =
        operation
            .removed()
            .flatMap(each -> find(each).stream())
            .filter(
                network -> target.stack().context().inventory().network(network.id()).isPresent())
            .toList();
    attached.stream()
        .sorted(target.startOrder().reversed())
        .forEach(container -> lifecycle.stop(container.id(), step, journal));
    step.doing(operation.exists() ? "re-creating" : "creating");
    journal.record(step, () -> restore(name, old, attached, journal));
    old.forEach(network -> remove(network, attached));
    target.engine().post(ApiPath.of("/networks/create"), operation.network().request());
    attached.stream()
        .filter(container -> container.endpoints().has(name))
        .forEach(container ->
            desiredEndpoint(container, name)
                .ifPresent(endpoint -> containers.connect(name, container.id(), endpoint)));
  }

  private void restore(String name, List<Network> old, List<Container> attached, Journal journal) {
    find(name)
        .filter(made -> old.stream().noneMatch(network -> network.id().equals(made.id())))
        .ifPresent(made -> remove(made, attached));
    Map<String, Container> withoutMac = new LinkedHashMap<>();
    for (Network network : old) {
      if (find(network.name()).isEmpty()) {
        target
            .engine()
            .post(
                ApiPath.of("/networks/create"),
                network.json().<ObjectNode>deepCopy().retain(NETWORK_SETTINGS));
      }
      for (Container container : attached) {
        if (container.endpoints().has(network.name())
            && containers
                .find(container.id())
                .filter(now -> !now.endpoints().has(network.name()))
                .isPresent()) {
          target.attachments().connect(container, network.name());
          if (container.running()
              && target.hasOwnMac(container)
              && target.guestsOf(container).isEmpty()) {
            withoutMac.put(container.id(), container);
          }
        }
      }
    }
    withoutMac.values().forEach(container -> journal.noteStopped(copy(container)));
  }

  /**
   * The engine takes a MAC address only when it creates a container, so a copy runs in place of one
   * that has left its network. The original stays, stopped, for the next sync to remove.
   */
  private Container copy(Container old) {
    ObjectNode body = old.config().deepCopy();
    if (body.path("Hostname").asText().equals(old.shortId())) {
      body.remove("Hostname");
    }
    if (!target.stack().context().host().names(old.image(), old)) {
      body.put("Image", old.imageId());
    }
    body.withObjectProperty("Labels").remove(DriftlineLabels.REPLACES);
    body.set("HostConfig", old.hostConfig().deepCopy());
    Map<String, String> volumes = KeptVolumes.mountedBy(old);
    ArrayNode mounts =
        Json.array()
            .addAll(
                old.hostConfig()
                    .path("Mounts")
                    .valueStream()
                    .filter(mount -> !volumes.containsKey(mount.path("Target").asText()))
                    .toList());
    volumes.forEach((target, volume) ->
        mounts.addObject().put("Type", "volume").put("Source", volume).put("Target", target));
    body.withObjectProperty("HostConfig").set("Mounts", mounts);
    old.endpoints()
        .forEachEntry((network, live) ->
            body.withObject("/NetworkingConfig/EndpointsConfig")
                .set(
                    network,
                    Attachments.settings(old, network).set("MacAddress", live.path("MacAddress"))));
    DesiredService service = target.serviceOf(old).orElseThrow();
    String id =
        maker.complete(service, body, Interrupted.standbyName(old, "copy"), service.files());
    containers.setRestart(old.id(), "no");
    containers.rename(old.id(), Interrupted.asideName(old));
    containers.rename(id, old.name());
    return containers.inspect(id);
  }

  private void remove(Network network, List<Container> attached) {
    attached.stream()
        .flatMap(container -> containers.find(container.id()).stream())
        .filter(container -> container.endpoints().has(network.name()))
        .forEach(container -> containers.disconnect(network.name(), container.id()));
    target.engine().delete(ApiPath.of("/networks/{}", network.id()));
  }

  /** The engine also answers to the start of another network's ID. */
  private Optional<Network> find(String name) {
    return target
        .engine()
        .find(ApiPath.of("/networks/{}", name))
        .map(Network::new)
        .filter(network -> network.name().equals(name));
  }

  private Optional<JsonNode> desiredEndpoint(Container container, String network) {
    return target
        .serviceOf(container)
        .filter(service ->
            target.of(service.name()).stream()
                .anyMatch(replica -> replica.id().equals(container.id())))
        .map(service ->
            target
                .stack()
                .comparer()
                .replacement(
                    service, service.requests().create(container.number(), target), container))
        .map(request ->
            request.body().path("NetworkingConfig").path("EndpointsConfig").get(network));
  }
}
