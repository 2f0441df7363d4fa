package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Turns the names of other services into the containers that they have now. */
public final class References {
  private static final List<String> NAMESPACES = List.of("network_mode", "ipc", "pid");
  private static final String SERVICE = "service:";
  private static final String CONTAINER = "container:";

  private References() {}

  /**
   * A copy of the service with its namespaces and {@code volumes_from} as the engine takes them. A
   * service that has no container stays {@code service:name}, which no container can match.
   */
  public static ObjectNode resolve(JsonNode service, Siblings siblings) {
    ObjectNode resolved = Json.object();
    service.forEachEntry(resolved::set);
    for (String attribute : NAMESPACES) {
      namespaceParent(service, attribute)
          .flatMap(parent -> firstId(parent, siblings))
          .ifPresent(id -> resolved.put(attribute, CONTAINER + id));
    }
    if (service.has("volumes_from")) {
      ArrayNode containers = resolved.putArray("volumes_from");
      for (String entry : Json.strings(service.path("volumes_from"))) {
        // Compose drops the access mode.
        String[] parts = entry.split(":", -1);
        containers.add(
            entry.startsWith(CONTAINER)
                ? parts[1]
                : firstId(parts[0], siblings).orElse(SERVICE + parts[0]));
      }
    }
    return resolved;
  }

  static Set<String> parents(JsonNode service) {
    Set<String> parents = new TreeSet<>();
    NAMESPACES.forEach(attribute -> namespaceParent(service, attribute).ifPresent(parents::add));
    Json.strings(service.path("volumes_from")).stream()
        .filter(entry -> !entry.startsWith(CONTAINER))
        .forEach(entry -> parents.add(entry.split(":", -1)[0]));
    // On the default bridge a link is to one container, where other networks look up a name.
    if (List.of("bridge", "default").contains(service.path("network_mode").asText())) {
      Json.strings(service.path("links")).forEach(link -> parents.add(link.split(":", 2)[0]));
    }
    return Collections.unmodifiableSet(parents);
  }

  /** Links go by name, so a service that has no container yet stands for those that it will get. */
  static List<String> links(ServiceSource source, int number, Siblings siblings) {
    List<String> links = new ArrayList<>();
    for (String link : Json.strings(source.get("links"))) {
      String[] parts = link.split(":", 2);
      String numbered = parts[0] + "-" + number;
      List<String> present = siblings.of(parts[0]).stream().map(Container::name).toList();
      for (String name : present.isEmpty() ? source.sibling(parts[0]).containerNames() : present) {
        links.add(name + ":" + parts[parts.length - 1]);
        links.add(name + ":" + numbered);
        links.add(name + ":" + source.project().name() + "-" + numbered);
      }
    }
    for (String link : Json.strings(source.get("external_links"))) {
      links.add(link.contains(":") ? link : link + ":" + link);
    }
    return links;
  }

  private static Optional<String> namespaceParent(JsonNode service, String attribute) {
    return Optional.of(service.path(attribute).asText())
        .filter(mode -> mode.startsWith(SERVICE))
        .map(mode -> mode.substring(SERVICE.length()));
  }

  private static Optional<String> firstId(String service, Siblings siblings) {
    return siblings.of(service).stream().findFirst().map(Container::id);
  }
}
