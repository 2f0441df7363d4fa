package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The networks that a container joins. */
public final class EndpointRequests {
  /** The driver option that carries {@code interface_name}. */
  public static final String INTERFACE_OPTION = "com.docker.network.endpoint.ifname";

  private EndpointRequests() {}

  /** The service's networks, the primary first. */
  static List<String> keys(ServiceSource source) {
    JsonNode networks = source.get("networks");
    if (networks.size() == 1) {
      return List.of(networks.fieldNames().next());
    }
    Comparator<String> byPriority =
        Comparator.comparingLong(key -> -networks.path(key).path("priority").asLong());
    return networks
        .propertyStream()
        .map(Map.Entry::getKey)
        .sorted(byPriority.thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  static void validate(ServiceSource source) {
    if (source.get("networks").valueStream().anyMatch(each -> each.has("interface_name"))) {
      source.requireApi(49, "28.1", "networks", "interface_name");
    }
    String shared = source.get("mac_address").asText();
    for (String key : keys(source).stream().limit(1).toList()) {
      String own = source.get("networks").path(key).path("mac_address").asText(shared);
      if (!shared.isEmpty() && !own.equals(shared)) {
        throw source.refusal("mac_address", "has another mac_address on its network " + key + ".");
      }
    }
  }

  static void addTo(ObjectNode body, ServiceSource source, int number, List<String> links) {
    ObjectNode hostConfig = body.withObjectProperty("HostConfig");
    if (!links.isEmpty()) {
      hostConfig.set("Links", Json.array(links));
    }
    if (hostConfig.has("NetworkMode")) {
      return;
    }
    hostConfig.put("NetworkMode", "none");
    List<String> keys = keys(source);
    for (String key : keys) {
      String network = source.resourceName("networks", key);
      ObjectNode endpoint = endpoint(source, source.get("networks").path(key), number);
      if (!links.isEmpty()) {
        endpoint.set("Links", Json.array(links));
      }
      body.withObject("/NetworkingConfig/EndpointsConfig").set(network, endpoint);
      if (key.equals(keys.getFirst())) {
        hostConfig.put("NetworkMode", network);
        endpoint.setAll(new Body(source.definition()).macAddress().json());
        if (endpoint.has("MacAddress") && !source.speaks(44)) {
          body.set("MacAddress", endpoint.path("MacAddress")); // all that older engines read
        }
      }
    }
  }

  private static ObjectNode endpoint(ServiceSource source, JsonNode settings, int number) {
    ObjectNode endpoint =
        new Body(settings)
            .copy("IPAddress", "ipv4_address")
            .macAddress()
            .copy("DriverOpts", "driver_opts")
            .copy("GwPriority", "gw_priority")
            .json();
    ArrayNode aliases = Json.array(List.of(source.containerName(number), source.name()));
    settings.path("aliases").forEach(aliases::add);
    endpoint.set("Aliases", aliases);
    if (settings.isObject()) {
      endpoint.set(
          "IPAMConfig",
          new Body(settings)
              .copy("IPv4Address", "ipv4_address")
              .address("IPv6Address", "ipv6_address")
              .addresses("LinkLocalIPs", "link_local_ips")
              .json());
    }
    if (settings.has("interface_name")) {
      endpoint
          .withObjectProperty("DriverOpts")
          .set(INTERFACE_OPTION, settings.path("interface_name"));
    }
    return endpoint;
  }
}
