package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.PodmanDefaults;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Formats;
import dev.driftline.drift.fields.JsonField;
import dev.driftline.mode.compose.translate.DesiredResource;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Docker keeps the request that made a container, and Podman describes the result. This turns that
 * description back into a request, as far as it can be told.
 */
public final class PodmanAnswer {
  /** Linux picks free ports from here upwards. */
  private static final int FIRST_EPHEMERAL_PORT = 32_768;

  /** Podman keeps a CPU limit as a quota, rounded down, so that 0.53 reads as 0.52999. */
  private static final long CPU_STEP = 10_000;

  private PodmanAnswer() {}

  public static ObjectNode asRequest(ObjectNode answer, Comparison comparison) {
    ObjectNode body = answer.deepCopy();
    ObjectNode host = body.withObjectProperty("HostConfig");
    forgetPickedPorts(host.path("PortBindings"), comparison.desired().host("PortBindings"));
    if (host.path("Binds") instanceof ArrayNode binds) {
      Set<String> shared = sharedTargets(host, comparison);
      List<String> own =
          Json.strings(binds).stream()
              .filter(bind -> !shared.contains(target(bind)))
              .map(PodmanDefaults::plainBind)
              .toList();
      host.set("Binds", Json.array(own));
    }
    if (host.path("SecurityOpt") instanceof ArrayNode options
        && host.path("Privileged").asBoolean()) {
      options.removeIf(option -> option.asText().equals("unmask=all"));
    }
    JsonNode cpus = comparison.desired().host("NanoCpus");
    if (cpus.asLong() > 0 && Math.abs(cpus.asLong() - host.path("NanoCpus").asLong()) <= CPU_STEP) {
      host.set("NanoCpus", cpus);
    }
    JsonNode driver = comparison.desired().host("LogConfig").path("Type");
    if (driver.asText().equals("k8s-file")
        && host.at("/LogConfig/Type").asText().equals("json-file")) {
      host.withObjectProperty("LogConfig").set("Type", driver);
    }
    if (host.path("NetworkMode").asText().startsWith("container:")) {
      body.remove("NetworkingConfig"); // these are the other container's
    }
    body.at(Endpoints.PLACE)
        .forEachEntry((network, endpoint) ->
            showAskedAddresses(
                (ObjectNode) endpoint, comparison.desired().at(Endpoints.PLACE).path(network)));
    return body;
  }

  public static ObjectNode asRequest(Network network, DesiredResource desired) {
    ObjectNode body = network.json().deepCopy();
    body.remove("EnableIPv4"); // always false
    if (body.path("Options") instanceof ObjectNode options
        && options.has("mtu")
        && !desired.request().path("Options").has("mtu")) {
      options.set("com.docker.network.driver.mtu", options.remove("mtu"));
    }
    return body;
  }

  private static void forgetPickedPorts(JsonNode bindings, JsonNode declared) {
    bindings.forEachEntry((port, live) -> {
      List<String> asked = declared.path(port).findValuesAsText("HostPort");
      live.valueStream()
          .filter(each ->
              each.path("HostPort").asInt() >= FIRST_EPHEMERAL_PORT
                  && !asked.contains(each.path("HostPort").asText()))
          .limit(asked.stream().filter(each -> each.matches("0?")).count())
          .forEach(each -> ((ObjectNode) each).put("HostPort", ""));
    });
  }

  /** What {@code volumes_from} mounts is listed as if it were the container's own. */
  private static Set<String> sharedTargets(JsonNode host, Comparison comparison) {
    List<String> sources = comparison.container().mounts().findValuesAsText("Source");
    return Json.strings(host.path("VolumesFrom")).stream()
        .flatMap(parent ->
            comparison
                .find(parent.split(":", 2)[0])
                .map(found ->
                    found
                        .mounts()
                        .valueStream()
                        .filter(mount -> sources.contains(mount.path("Source").asText())))
                .orElseGet(() -> mountsOfDeclaredParents(comparison)))
        .map(mount -> Formats.cleanPath(mount.path("Destination").asText()))
        .filter(target -> !comparison.desired().mounts().containsKey(target))
        .collect(Collectors.toSet());
  }

  /** They stand in for a parent that has since been replaced. */
  private static Stream<JsonNode> mountsOfDeclaredParents(Comparison comparison) {
    return Parents.volumeSources(comparison.desired()).stream()
        .flatMap(parent -> comparison.find(parent).stream())
        .flatMap(parent -> parent.mounts().valueStream());
  }

  private static String target(String bind) {
    return Formats.cleanPath(bind.replaceFirst("^[^:]*:([^:]*).*", "$1"));
  }

  /** Where the file asks for an address, the one that the container has must be it. */
  private static void showAskedAddresses(ObjectNode endpoint, JsonNode declared) {
    JsonNode asked = declared.path("IPAMConfig");
    if (asked.has("IPv4Address")) {
      JsonField.putAt(endpoint, "/IPAMConfig/IPv4Address", endpoint.path("IPAddress"));
    }
    if (asked.has("IPv6Address")) {
      JsonField.putAt(endpoint, "/IPAMConfig/IPv6Address", endpoint.path("GlobalIPv6Address"));
    }
  }
}
