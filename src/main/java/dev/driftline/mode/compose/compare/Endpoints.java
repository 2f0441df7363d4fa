package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.JsonField;
import dev.driftline.drift.fields.Value;
import dev.driftline.mode.compose.translate.DesiredResource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The networks that a side is on, and the network mode that stands in for them. */
final class Endpoints {
  static final String PLACE = "/NetworkingConfig/EndpointsConfig";

  private static final Pattern MODE =
      Pattern.compile("host|none|bridge|disabled|(container|service):.*");
  private static final List<String> SETTINGS =
      List.of("Aliases", "IPAMConfig", "Links", "DriverOpts", "GwPriority");

  private Endpoints() {}

  /** Empty where the modes differ, as all else then follows from that. */
  static Map<String, JsonNode> read(Side side) {
    Comparison comparison = side.comparison();
    Map<String, JsonNode> endpoints = new LinkedHashMap<>();
    if (!comparison.hasContainer()
        || Objects.equals(mode(comparison.desired()), mode(comparison.live()))) {
      side.at(PLACE)
          .forEachEntry((network, endpoint) -> endpoints.put(name(comparison, network), endpoint));
      if (side.isDesired()) {
        endpoints.putIfAbsent(primary(side), Json.object());
      }
      if (MODE.matcher(primary(side)).matches()) {
        endpoints.remove(primary(side));
      }
    }
    return endpoints;
  }

  /** Null on ordinary networks. Which of them is the primary makes no difference. */
  static @Nullable Value mode(Side side) {
    String mode = primary(side);
    boolean leftBridge = side.isLive() && mode.equals("bridge") && !isOnBridge(side);
    return MODE.matcher(mode).matches() && !leftBridge ? Parents.namespace(side, mode) : null;
  }

  /** Podman says {@code bridge} for every ordinary network. */
  private static boolean isOnBridge(Side side) {
    return side.at(PLACE)
        .propertyStream()
        .anyMatch(e -> name(side.comparison(), e.getKey()).equals("bridge"));
  }

  static String primary(Side side) {
    return name(side.comparison(), Json.text(side.host("NetworkMode")));
  }

  /** A network may be named by its ID. */
  static String name(Comparison comparison, String written) {
    if (written.equals("default")
        || (comparison.inventory().podman() && written.equals("podman"))) {
      return "bridge";
    }
    return comparison.networkName(written);
  }

  /** The file's key for a network, or its name where the file has none. */
  static String key(Comparison comparison, String network) {
    for (DesiredResource declared : comparison.stack().networks()) {
      if (name(comparison, declared.name()).equals(network)) {
        return declared.key();
      }
    }
    return network;
  }

  /** What a request may say about an endpoint, without what the engine assigned. */
  static ObjectNode settings(JsonNode endpoint) {
    ObjectNode settings = Json.object();
    SETTINGS.forEach(key -> JsonField.put(settings, key, endpoint.path(key)));
    return settings;
  }
}
