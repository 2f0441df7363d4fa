package dev.driftline.feature.dns;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Network;
import dev.driftline.base.Json;
import dev.driftline.drift.survey.NetworkNames;
import dev.driftline.mode.api.Declared;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The names of every network that was read. A network that spans hosts is put together from all.
 */
public final class NameTable {
  private final Map<String, Zone> zones = new LinkedHashMap<>();
  private final Map<String, Map<String, Zone>> byHost = new HashMap<>();

  public void add(Directory directory, List<Declared> stacks) {
    Map<String, Zone> local = byHost.computeIfAbsent(directory.host(), _ -> new HashMap<>());
    for (Network network : directory.inventory().networks()) {
      if (!Directory.NAMELESS.contains(network.name())
          && !network.json().path("Ingress").asBoolean()) {
        String driver = Json.text(network.json().path("Driver"));
        boolean spans = driver.equals("overlay");
        Zone zone =
            zones.computeIfAbsent(
                spans ? network.id() : directory.host() + " " + network.name(),
                _ -> new Zone(network.name(), driver));
        zone.read(directory);
        local.put(network.name(), zone);
      }
    }
    for (Declared stack : stacks) {
      for (ExpectedName promise : ExpectedName.of(stack)) {
        local
            .computeIfAbsent(promise.network(), name -> absent(directory, name))
            .promise(promise, stack.settled(promise.workload().service()));
      }
    }
  }

  /** Those that have any name. */
  public List<NetworkNames> networks() {
    return zones.values().stream()
        .map(Zone::report)
        .filter(network -> !network.names().isEmpty())
        .toList();
  }

  /** The networks of a container, in the order in which Docker's resolver tries them. */
  List<Zone> zonesOf(String host, Container container) {
    Map<String, Zone> local = byHost.getOrDefault(host, Map.of());
    return container
        .endpoints()
        .propertyStream()
        .flatMap(endpoint -> Stream.ofNullable(local.get(endpoint.getKey())))
        .toList();
  }

  private Zone absent(Directory directory, String name) {
    Zone zone = new Zone(name, "");
    zone.read(directory);
    zones.put(directory.host() + " " + name, zone);
    return zone;
  }
}
