package dev.driftline.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.engine.ApiPath;
import dev.driftline.live.Container;
import dev.driftline.live.Network;
import dev.driftline.plan.ComposeOperation;
import java.util.List;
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
  private final Site site;
  private final Containers containers;
  private final Lifecycle lifecycle;

  NetworkSwap(Site site, Lifecycle lifecycle) {
    this.site = site;
    this.containers = site.containers();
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
            .filter(network -> site.stack().context().inventory().network(network.id()).isPresent())
            .toList();
    attached.stream()
        .sorted(site.startOrder().reversed())
        .forEach(container -> lifecycle.stop(container.id(), step, journal));
    step.doing(operation.exists() ? "re-creating" : "creating");
    journal.record(step, () -> restore(name, old, attached));
    old.forEach(network -> remove(network, attached));
    site.engine().post(ApiPath.of("/networks/create"), operation.network().request());
    attached.stream()
        .filter(container -> container.endpoints().has(name))
        .forEach(container ->
            desiredEndpoint(container, name)
                .ifPresent(endpoint -> containers.connect(name, container.id(), endpoint)));
  }

  private void restore(String name, List<Network> old, List<Container> attached) {
    find(name)
        .filter(made -> old.stream().noneMatch(network -> network.id().equals(made.id())))
        .ifPresent(made -> remove(made, attached));
    for (Network network : old) {
      if (find(network.name()).isEmpty()) {
        site.engine()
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
          site.attachments().restore(container, network.name());
        }
      }
    }
  }

  private void remove(Network network, List<Container> attached) {
    attached.stream()
        .flatMap(container -> containers.find(container.id()).stream())
        .filter(container -> container.endpoints().has(network.name()))
        .forEach(container -> containers.disconnect(network.name(), container.id()));
    site.engine().delete(ApiPath.of("/networks/{}", network.id()));
  }

  /** The engine also answers to the start of another network's ID. */
  private Optional<Network> find(String name) {
    return site.engine()
        .find(ApiPath.of("/networks/{}", name))
        .map(Network::new)
        .filter(network -> network.name().equals(name));
  }

  private Optional<JsonNode> desiredEndpoint(Container container, String network) {
    return site.serviceOf(container)
        .filter(service ->
            site.of(service.name()).stream()
                .anyMatch(replica -> replica.id().equals(container.id())))
        .map(service ->
            site.stack()
                .comparer()
                .replacement(
                    service, service.requests().create(container.number(), site), container))
        .map(request ->
            request.body().path("NetworkingConfig").path("EndpointsConfig").get(network));
  }
}
