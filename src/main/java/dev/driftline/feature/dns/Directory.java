package dev.driftline.feature.dns;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Json;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.check.Workload;
import dev.driftline.drift.survey.NameRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What Docker's embedded resolver holds, as far as one host can tell. */
public final class Directory {
  /** The built-in networks, on which no name resolves. */
  static final Set<String> NAMELESS = Set.of("bridge", "host", "none");

  private final String host;
  private final Inventory inventory;
  private final Map<String, Map<String, List<Entry>>> entries = new HashMap<>();
  private final Map<String, List<String>> clients = new HashMap<>();

  public Directory(String host, Inventory inventory, Projects projects) {
    this.host = host;
    this.inventory = inventory;
    Set<String> seen = new HashSet<>();
    for (Container container : inventory.containers()) {
      if (container.running() && !container.hasLabel(DriftlineLabels.HELPER)) {
        seen.add(container.id());
        Workload workload = Workload.of(container, projects);
        container
            .endpoints()
            .forEachEntry(
                (network, endpoint) -> addContainer(container, workload, network, endpoint));
      }
    }
    SwarmEntries.of(
        inventory.swarm(),
        (network, entry) -> {
          if (entry.type() != NameRow.Type.CONTAINER || !seen.contains(entry.holderId())) {
            add(network, entry);
          }
        });
  }

  String host() {
    return host;
  }

  Inventory inventory() {
    return inventory;
  }

  /** By name. */
  Map<String, List<Entry>> on(String network) {
    return entries.getOrDefault(network, Map.of());
  }

  List<Entry> holders(String network, String name) {
    return on(network).getOrDefault(name, List.of());
  }

  List<String> clients(String network) {
    return clients.getOrDefault(network, List.of());
  }

  private void addContainer(
      Container container, Workload workload, String network, JsonNode endpoint) {
    List<String> addresses =
        Stream.of("IPAddress", "GlobalIPv6Address")
            .map(key -> Json.text(endpoint.path(key)))
            .filter(address -> !address.isEmpty())
            .toList();
    // One that waits for its next restart counts as running, but has no address.
    if (addresses.isEmpty() || NAMELESS.contains(network)) {
      return;
    }
    clients.computeIfAbsent(network, _ -> new ArrayList<>()).add(container.name());
    NameRow.Holder holder =
        new NameRow.Holder(container.name(), workload.toString(), host, addresses);
    // Engines before 25 have no DNSNames, and list the ID and the hostname among the aliases.
    Stream.of(
            List.of(container.name()),
            Json.strings(endpoint.path("DNSNames")),
            Json.strings(endpoint.path("Aliases")))
        .flatMap(List::stream)
        .map(ExpectedName::key)
        .distinct()
        .forEach(name ->
            add(
                network,
                new Entry(
                    name,
                    type(container, name),
                    workload,
                    container.id(),
                    holder,
                    !name.equals(container.shortId()))));
  }

  private static NameRow.Type type(Container container, String name) {
    if (name.equalsIgnoreCase(container.service())) {
      return NameRow.Type.SERVICE;
    }
    if (name.equalsIgnoreCase(container.name())) {
      return NameRow.Type.CONTAINER;
    }
    return name.equalsIgnoreCase(Json.text(container.config().path("Hostname")))
        ? NameRow.Type.HOSTNAME
        : NameRow.Type.ALIAS;
  }

  private void add(String network, Entry entry) {
    entries
        .computeIfAbsent(network, _ -> new HashMap<>())
        .computeIfAbsent(entry.name(), _ -> new ArrayList<>())
        .add(entry);
  }
}
