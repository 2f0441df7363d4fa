package dev.driftline.mode.compose.reverse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.Json;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The top-level networks and volumes. What the project did not make is external. */
public record LiveResources(Surroundings around, ObjectNode project) {
  public static final String ENGINES_OPTION =
      "com\\.docker\\.network\\.(enable_ipv[46]|driver\\.overlay\\.vxlanid_list)";

  /** {@code pinned} holds the keys of networks whose subnets the engine did not pick. */
  void write(Set<String> pinned) {
    JsonNode services = project.path("services");
    for (Network network : around.inventory().networks()) {
      String key = around.networkKey(network.name());
      boolean joined =
          around.services().keySet().stream()
              .anyMatch(container -> container.endpoints().has(network.name()));
      List<JsonNode> uses =
          services
              .valueStream()
              .map(service -> service.path("networks").path(key))
              .filter(use -> !use.isMissingNode())
              .toList();
      if (joined && !uses.isEmpty()) {
        boolean addressed =
            uses.stream().anyMatch(use -> use.has("ipv4_address") || use.has("ipv6_address"));
        declare(
            "networks", key, network, network(network.json(), addressed || pinned.contains(key)));
      }
    }
    for (Volume volume : around.inventory().volumes()) {
      String key = around.volumeKey(volume.name());
      boolean mounted =
          around.services().keySet().stream()
              .anyMatch(container -> container.volumeNames().contains(volume.name()));
      if (mounted
          && services
              .valueStream()
              .flatMap(service -> service.path("volumes").valueStream())
              .anyMatch(use ->
                  use.asText().startsWith(key + ":") || use.path("source").asText().equals(key))) {
        declare(
            "volumes",
            key,
            volume,
            new Attributes(volume.json())
                .unless("driver", "Driver", "local")
                .copy("driver_opts", "Options"));
      }
    }
  }

  private void declare(String section, String key, Labelled live, Attributes own) {
    ObjectNode declared = Json.object();
    boolean external = !around.owns(live);
    if (!live.name().equals(external ? key : around.project() + "_" + key)) {
      declared.put("name", live.name());
    }
    if (external) {
      declared.put("external", true);
    } else {
      declared.setAll(
          own.entries("labels", "Labels", (label, _) -> !ComposeLabels.isBookkeeping(label))
              .json());
    }
    if (!(declared.isEmpty() && section.equals("networks") && key.equals("default"))) {
      project.withObjectProperty(section).set(key, declared);
    }
  }

  private Attributes network(JsonNode live, boolean pinned) {
    boolean podman = around.inventory().podman();
    Attributes ipam =
        new Attributes(live.path("IPAM"))
            .unless("driver", "Driver", "default")
            .entries("options", "Options", (key, _) -> !(podman && key.equals("driver")));
    if (pinned) {
      ipam.each(
          "config",
          "Config",
          pool ->
              new Attributes(pool)
                  .copy("subnet", "Subnet")
                  .copy("ip_range", "IPRange")
                  .copy("gateway", "Gateway")
                  .copy("aux_addresses", "AuxiliaryAddresses")
                  .json());
    }
    Attributes network =
        new Attributes(live)
            .unless("driver", "Driver", "bridge")
            .entries("driver_opts", "Options", (option, _) -> !option.matches(ENGINES_OPTION))
            .copy("internal", "Internal")
            .copy("attachable", "Attachable")
            .copy("enable_ipv6", "EnableIPv6")
            .put("ipam", ipam.json());
    if (!podman && !live.path("EnableIPv4").asBoolean(true)) {
      network.json().put("enable_ipv4", false);
    }
    return network;
  }

  /** The keys of the networks whose subnets are among these differing fields. */
  public static Set<String> withSubnets(Stream<String> fields) {
    return fields
        .flatMap(
            field -> Pattern.compile("networks\\.(.+)\\.ipam\\.config").matcher(field).results())
        .map(match -> match.group(1))
        .collect(Collectors.toSet());
  }
}
