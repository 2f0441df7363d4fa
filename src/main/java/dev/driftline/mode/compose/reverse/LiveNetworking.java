package dev.driftline.mode.compose.reverse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Network;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Addresses;
import dev.driftline.mode.compose.translate.EndpointRequests;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A container's ports, names, networks and links. */
record LiveNetworking(Container container, Surroundings around, ObjectNode service) {
  private static final String SHORT_ID = "[0-9a-f]{12}";

  static void write(Container container, JsonNode image, Surroundings around, ObjectNode service) {
    LiveNetworking networking = new LiveNetworking(container, around, service);
    networking.ports(image);
    networking.names();
    networking.networks();
    networking.links();
  }

  private void ports(JsonNode image) {
    JsonNode bindings = container.hostConfig().path("PortBindings");
    bindings.forEachEntry((port, all) ->
        all.forEach(each -> service.withArrayProperty("ports").add(published(port, each))));
    container
        .config()
        .path("ExposedPorts")
        .propertyStream()
        .map(Map.Entry::getKey)
        .filter(port -> !bindings.has(port) && !image.path("ExposedPorts").has(port))
        .forEach(port -> service.withArrayProperty("expose").add(port.replace("/tcp", "")));
  }

  private static String published(String port, JsonNode binding) {
    String address = Json.text(binding.path("HostIp"));
    String outside = Json.text(binding.path("HostPort"));
    if (!address.isEmpty()) {
      outside = (address.contains(":") ? "[" + address + "]" : address) + ":" + outside;
    }
    return (outside.isEmpty() ? "" : outside + ":") + port.replace("/tcp", "");
  }

  private void names() {
    String hostname = Json.text(container.config().path("Hostname"));
    boolean hosts =
        Stream.of("NetworkMode", "UTSMode")
                .anyMatch(key -> container.hostConfig().path(key).asText().equals("host"))
            && hostname.equals(around.inventory().info().path("Name").asText());
    if (!mode().startsWith("container:")) {
      Attributes names = new Attributes(container.config(), service);
      if (!hosts && !hostname.matches(SHORT_ID)) {
        names.copy("hostname", "Hostname");
      }
      names.copy("domainname", "Domainname");
    }
    new Attributes(container.hostConfig(), service)
        .copy("dns", "Dns")
        .copy("dns_search", "DnsSearch")
        .copy("dns_opt", "DnsOptions")
        .copy("extra_hosts", "ExtraHosts");
  }

  private String mode() {
    String mode = Json.text(container.hostConfig().path("NetworkMode"));
    return mode.equals("default")
        ? "bridge"
        : around.inventory().network(mode).map(Network::name).orElse(mode);
  }

  private void networks() {
    String mode = mode();
    JsonNode endpoints = container.endpoints();
    if (mode.matches("host|none|container:.*") || (mode.equals("bridge") && endpoints.has(mode))) {
      service.put("network_mode", around.namespace(mode));
    } else {
      ObjectNode networks = service.putObject("networks");
      endpoints
          .propertyStream()
          .filter(entry -> !entry.getKey().equals("bridge"))
          .forEach(
              entry -> networks.set(around.networkKey(entry.getKey()), settings(entry.getValue())));
      // The first by name would be the primary one, which carries the default route and the MAC.
      String primary = around.networkKey(mode);
      if (networks.has(primary)
          && networks.propertyStream().anyMatch(other -> other.getKey().compareTo(primary) < 0)) {
        networks.withObjectProperty(primary).put("priority", 1);
      }
    }
    String mac = Json.text(container.config().path("MacAddress"));
    if (!mac.isEmpty()
        && !mac.equals(Addresses.madeUpMac(Json.text(endpoints.path(mode).path("IPAddress"))))) {
      service.put("mac_address", mac);
    }
  }

  private ObjectNode settings(JsonNode endpoint) {
    List<String> aliases =
        Json.strings(endpoint.path("Aliases")).stream()
            .filter(alias ->
                !alias.matches(SHORT_ID)
                    && !alias.equals(container.name())
                    && !alias.equals(around.serviceOf(container.id()).orElse("")))
            .distinct()
            .toList();
    return new Attributes(endpoint)
        .put("aliases", Json.array(aliases))
        .copy("ipv4_address", "IPAMConfig/IPv4Address")
        .copy("ipv6_address", "IPAMConfig/IPv6Address")
        .copy("link_local_ips", "IPAMConfig/LinkLocalIPs")
        .entries(
            "driver_opts", "DriverOpts", (key, _) -> !key.equals(EndpointRequests.INTERFACE_OPTION))
        .copy("interface_name", "DriverOpts/" + EndpointRequests.INTERFACE_OPTION)
        .copy("gw_priority", "GwPriority")
        .json();
  }

  /** Compose adds numbered aliases to each link between services, and will do so again. */
  private void links() {
    Set<String> own = new TreeSet<>();
    Set<String> external = new TreeSet<>();
    Stream.concat(Stream.of(container.hostConfig()), container.endpoints().valueStream())
        .flatMap(holder -> Json.strings(holder.path("Links")).stream())
        .map(link -> link.replaceAll("^/|(?<=:)/.*/", "").split(":", 2))
        .forEach(parts -> {
          String alias = parts[parts.length - 1];
          String target = around.serviceOf(parts[0]).orElse(null);
          if (target == null) {
            external.add(parts[0] + ":" + alias);
          } else if (!alias.matches("(.*[-_])?" + Pattern.quote(target) + "[-_]\\d+")) {
            own.add(alias.equals(target) ? target : target + ":" + alias);
          }
        });
    new Attributes(service, service)
        .put("links", Json.array(own))
        .put("external_links", Json.array(external));
  }
}
