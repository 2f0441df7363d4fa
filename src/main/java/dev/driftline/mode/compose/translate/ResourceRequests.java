package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.desired.compose.model.Project;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The requests that create networks and volumes. */
final class ResourceRequests {
  /** The release of Compose whose requests these are. */
  static final String COMPOSE_VERSION = "5.5.1";

  private ResourceRequests() {}

  static List<DesiredResource> networks(Project project, List<DesiredService> services) {
    Set<String> used = new HashSet<>();
    services.forEach(s -> s.definition().path("networks").fieldNames().forEachRemaining(used::add));
    return resources(project, "networks", used, ResourceRequests::network, ComposeLabels.NETWORK);
  }

  static List<DesiredResource> volumes(Project project, List<DesiredService> services) {
    Set<String> used =
        services.stream()
            .flatMap(service -> service.definition().path("volumes").valueStream())
            .filter(mount -> mount.path("type").asText().equals("volume"))
            .map(mount -> mount.path("source").asText())
            .collect(Collectors.toSet());
    return resources(project, "volumes", used, ResourceRequests::volume, ComposeLabels.VOLUME);
  }

  private static List<DesiredResource> resources(
      Project project,
      String section,
      Set<String> used,
      Function<JsonNode, ObjectNode> translate,
      String keyLabel) {
    List<DesiredResource> resources = new ArrayList<>();
    for (String key : new TreeSet<>(used)) {
      JsonNode declared = project.model().path(section).path(key);
      if (declared.isObject()) {
        ObjectNode request = translate.apply(declared);
        request
            .withObjectProperty("Labels")
            .put(keyLabel, key)
            .put(ComposeLabels.PROJECT, project.name())
            .put(ComposeLabels.VERSION, COMPOSE_VERSION);
        String name = declared.path("name").asText();
        resources.add(
            new DesiredResource(key, name, declared.path("external").asBoolean(), request));
      }
    }
    return List.copyOf(resources);
  }

  private static ObjectNode network(JsonNode network) {
    ObjectNode request =
        common(network, ResourceHashes.network(network))
            .copy("Options", "driver_opts")
            .copy("Internal", "internal")
            .copy("Attachable", "attachable")
            .copy("EnableIPv4", "enable_ipv4")
            .copy("EnableIPv6", "enable_ipv6")
            .json()
            .put("CheckDuplicate", true); // before API 1.44, a name could be used twice
    ObjectNode ipam =
        new Body(network.path("ipam"))
            .copy("Driver", "driver")
            .copy("Options", "options")
            .each("Config", "config", ResourceRequests::pool)
            .json();
    return ipam.isEmpty() ? request : request.set("IPAM", ipam);
  }

  private static ObjectNode pool(JsonNode pool) {
    return new Body(pool)
        .address("Subnet", "subnet")
        .address("IPRange", "ip_range")
        .address("Gateway", "gateway")
        .copy("AuxiliaryAddresses", "aux_addresses")
        .json();
  }

  private static ObjectNode volume(JsonNode volume) {
    return common(volume, ResourceHashes.volume(volume)).copy("DriverOpts", "driver_opts").json();
  }

  private static Body common(JsonNode declared, String hash) {
    Body body =
        new Body(declared).copy("Name", "name").copy("Driver", "driver").copy("Labels", "labels");
    body.json().withObjectProperty("Labels").put(ComposeLabels.CONFIG_HASH, hash);
    return body;
  }
}
