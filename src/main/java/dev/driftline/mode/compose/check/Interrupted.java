package dev.driftline.mode.compose.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Json;
import dev.driftline.drift.check.Lifetime;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A replacement that an earlier sync left beside the container that it was to replace.
 *
 * @param finishable whether the replacement got far enough to keep; otherwise the old one comes
 *     back
 */
public record Interrupted(Container old, Container replacement, boolean finishable) {
  private static final String ASIDE = "-replaced-";

  /** The name of a container that has made way for another. */
  public static String asideName(Container container) {
    return ownName(container) + ASIDE + container.shortId();
  }

  /** Its name from before it was set aside. */
  public static String ownName(Container container) {
    String name = container.name();
    return isAside(container) ? name.substring(0, name.lastIndexOf(ASIDE)) : name;
  }

  public static boolean isAside(Container container) {
    return container.name().endsWith(ASIDE + container.shortId());
  }

  /** The name of a replacement while the old container has, or gets back, the real one. */
  public static String standbyName(Container old, String name) {
    String prefix = old.shortId() + "_";
    return name.startsWith(prefix) ? name : prefix + name;
  }

  /** Those among one project's containers. */
  static List<Interrupted> among(List<Container> members, StackContext context) {
    Map<String, Container> byId =
        members.stream().collect(Collectors.toMap(Container::id, each -> each));
    Map<String, Interrupted> pairs = new LinkedHashMap<>();
    // Oldest first, so that a container comes after those that it is tied to.
    for (Container replacement :
        members.stream()
            .filter(each -> each.hasLabel(DriftlineLabels.REPLACES))
            .sorted(Comparator.comparing(Container::created))
            .toList()) {
      Container old = byId.get(replacement.label(DriftlineLabels.REPLACES));
      if (old != null) {
        boolean parentsStay =
            Namespaces.tiedTo(replacement).stream()
                .allMatch(parent ->
                    Optional.ofNullable(pairs.get(parent))
                        .map(Interrupted::finishable)
                        .orElseGet(() -> context.inventory().container(parent).isPresent()));
        boolean works = !old.running() && works(replacement, old, context);
        pairs.put(replacement.id(), new Interrupted(old, replacement, works && parentsStay));
      }
    }
    return List.copyOf(pairs.values());
  }

  /** The old container as it was, and is again once the replacement is undone. */
  public Container restored() {
    ObjectNode json = old.json().deepCopy();
    json.put("Name", "/" + ownName(old));
    String policy = replacement.label(DriftlineLabels.REPLACED_RESTART);
    if (policy.matches("[a-z-]+(:\\d{1,9})?")) {
      json.withObjectProperty("HostConfig").set("RestartPolicy", restartPolicy(policy));
    }
    networksBefore(replacement)
        .forEachEntry((network, endpoint) ->
            json.withObject("/NetworkSettings/Networks")
                .withObjectProperty(network)
                .setAll((ObjectNode) endpoint));
    return new Container(json);
  }

  /**
   * By network, the settings that the old container gave up for a replacement that started first.
   */
  public static JsonNode networksBefore(Container replacement) {
    try {
      JsonNode networks = Json.parse(replacement.label(DriftlineLabels.REPLACED_NETWORKS));
      return networks.valueStream().allMatch(JsonNode::isObject) ? networks : Json.object();
    } catch (IOException e) {
      return Json.object();
    }
  }

  /** From Compose's spelling, such as {@code on-failure:3}, to the engine's. */
  public static ObjectNode restartPolicy(String policy) {
    String[] parts = policy.split(":", 2);
    return Json.object()
        .put("Name", parts[0])
        .put("MaximumRetryCount", parts.length > 1 ? Integer.parseInt(parts[1]) : 0);
  }

  Container loser() {
    return finishable ? old : replacement;
  }

  private static boolean works(Container replacement, Container old, StackContext context) {
    if (replacement.name().equals(standbyName(old, replacement.name()))) {
      return false;
    }
    if (replacement.status().equals("running")) {
      return !replacement.healthStatus().equals("unhealthy");
    }
    // A job that has done its work must not do it twice.
    return context
        .desired()
        .service(replacement.service())
        .map(service -> Jobs.lifetime(service, context.desired(), context.config().jobs()))
        .filter(lifetime -> lifetime == Lifetime.JOB && lifetime.finished(replacement))
        .isPresent();
  }
}
