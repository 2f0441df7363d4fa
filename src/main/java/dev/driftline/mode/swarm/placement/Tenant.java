package dev.driftline.mode.swarm.placement;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.SwarmTask;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A task that holds a place on a node.
 *
 * @param service its service's full name
 * @param ports the host ports that it holds, such as {@code 80/tcp}
 * @param leaving whether it has been told to stop, and so is no longer one of the replicas
 */
record Tenant(
    String service, String name, Map<String, Long> reserved, Set<String> ports, boolean leaving) {
  /** By node ID. A pending task holds nothing yet. */
  static Map<String, List<Tenant>> byNode(SwarmState swarm) {
    Map<String, SwarmService> services = new HashMap<>();
    swarm.services().forEach(service -> services.put(service.id(), service));
    Map<String, List<Tenant>> tenants = new HashMap<>();
    for (SwarmTask task : swarm.tasks()) {
      SwarmService service = services.get(task.serviceId());
      if (service != null
          && !task.ended()
          && !Set.of("new", "allocated", "pending").contains(task.state())) {
        JsonNode bound = task.status().at("/PortStatus/Ports");
        tenants
            .computeIfAbsent(task.nodeId(), _ -> new ArrayList<>())
            .add(
                new Tenant(
                    service.name(),
                    service.name() + (task.slot() == 0 ? "" : "." + task.slot()),
                    Resources.reservedBy(task.spec()),
                    hostPorts(bound.isEmpty() ? service.spec().at(SpecPaths.PORTS) : bound),
                    task.retired()));
      }
    }
    return tenants;
  }

  static Tenant of(JsonNode spec) {
    String service = spec.path("Name").asText();
    return new Tenant(
        service,
        service,
        Resources.reservedBy(spec.path("TaskTemplate")),
        hostPorts(spec.at(SpecPaths.PORTS)),
        false);
  }

  static long reserved(List<Tenant> tenants, String resource) {
    return tenants.stream().mapToLong(tenant -> tenant.reserved.getOrDefault(resource, 0L)).sum();
  }

  private static Set<String> hostPorts(JsonNode ports) {
    return ports
        .valueStream()
        .filter(port ->
            port.path("PublishMode").asText().equals("host")
                && port.path("PublishedPort").asInt() != 0)
        .map(port -> port.path("PublishedPort").asInt() + "/" + port.path("Protocol").asText("tcp"))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
