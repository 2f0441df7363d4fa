package dev.driftline.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.engine.ApiPath;
import dev.driftline.live.Container;
import dev.driftline.live.Network;
import dev.driftline.plan.ComposeOperation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Re-creates a network under its containers, which keep their identity. */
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
  private static final List<String> ENDPOINT_SETTINGS =
      List.of("IPAMConfig", "Links", "Aliases", "DriverOpts", "GwPriority");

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
    Network old = new Network(site.engine().get(ApiPath.of("/networks/{}", name)));
    List<Container> attached = operation.attached();
    Map<String, JsonNode> before = new LinkedHashMap<>();
    Map<String, JsonNode> after = new LinkedHashMap<>();
    for (Container container : attached) {
      before.put(container.id(), settings(container.endpoints().path(name), ENDPOINT_SETTINGS));
      desiredEndpoint(container, name).ifPresent(endpoint -> after.put(container.id(), endpoint));
    }
    attached.stream()
        .sorted(site.startOrder().reversed())
        .forEach(container -> lifecycle.stop(container.id(), step, journal));
    step.doing("re-creating");
    journal.record(
        step,
        () ->
            swap(name, settings(old.json(), NETWORK_SETTINGS), before.keySet(), before, old.id()));
    swap(name, operation.network().request(), before.keySet(), after, "");
  }

  /** A network whose ID is {@code keep} stays, and only gets its containers back. */
  private void swap(
      String name,
      JsonNode request,
      Set<String> members,
      Map<String, JsonNode> endpoints,
      String keep) {
    List<Container> existing =
        members.stream().flatMap(id -> containers.find(id).stream()).toList();
    existing.stream()
        .filter(container -> container.endpoints().has(name))
        .forEach(container -> containers.disconnect(name, container.id()));
    Optional<Network> present =
        site.engine()
            .find(ApiPath.of("/networks/{}", name))
            .map(Network::new)
            .filter(network -> network.name().equals(name));
    if (present.filter(network -> network.id().equals(keep)).isEmpty()) {
      present.ifPresent(network -> site.engine().delete(ApiPath.of("/networks/{}", network.id())));
      site.engine().post(ApiPath.of("/networks/create"), request);
    }
    for (Container container : existing) {
      JsonNode endpoint = endpoints.get(container.id());
      if (endpoint != null) {
        containers.connect(name, container.id(), endpoint);
      }
    }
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

  private static JsonNode settings(JsonNode live, List<String> keys) {
    return live.<ObjectNode>deepCopy().retain(keys);
  }
}
