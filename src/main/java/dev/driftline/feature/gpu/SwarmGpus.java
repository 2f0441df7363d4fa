package dev.driftline.feature.gpu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.SwarmNode;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.SwarmTask;
import dev.driftline.drift.check.Workload;
import dev.driftline.drift.survey.GpuMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** GPUs as a swarm hands them out: as generic resources, one task to each. */
final class SwarmGpus {
  private SwarmGpus() {}

  /** By node ID. */
  static Map<String, GpuMap> maps(SwarmState swarm) {
    Map<String, MapDrawing> drawings = new HashMap<>();
    for (SwarmNode node : swarm.nodes()) {
      GpuInventory stock = GpuInventory.advertised(offered(node));
      if (stock.source() != null) {
        drawings.put(node.id(), new MapDrawing(stock));
      }
    }
    Map<String, SwarmService> services = new HashMap<>();
    swarm.services().forEach(service -> services.put(service.id(), service));
    for (SwarmTask task : swarm.tasks()) {
      MapDrawing drawing = drawings.get(task.nodeId());
      SwarmService service = services.get(task.serviceId());
      if (drawing != null && service != null && task.state().equals("running")) {
        String name = service.name() + (task.slot() == 0 ? "" : "." + task.slot());
        drawing.hold(new Holding(task.id(), name, Workload.of(service), assigned(task)), null);
      }
    }
    Map<String, GpuMap> maps = new LinkedHashMap<>();
    swarm
        .nodes()
        .forEach(node ->
            Optional.ofNullable(drawings.get(node.id()))
                .ifPresent(drawing -> maps.put(node.id(), drawing.finish(node.name()))));
    return maps;
  }

  /** How many GPUs each running task holds. */
  static Map<Workload, Set<Integer>> held(SwarmState swarm) {
    Map<String, Workload> parties = new HashMap<>();
    swarm.services().forEach(service -> parties.put(service.id(), Workload.of(service)));
    Map<Workload, Set<Integer>> held = new HashMap<>();
    for (SwarmTask task : swarm.tasks()) {
      Workload workload = parties.get(task.serviceId());
      if (workload != null && task.state().equals("running")) {
        held.computeIfAbsent(workload, _ -> new TreeSet<>())
            .add(assigned(task).stream().mapToInt(Reservation::count).sum());
      }
    }
    return held;
  }

  /** Why the swarm cannot give each task what it asks for, if it cannot. */
  static Optional<String> shortage(SwarmState swarm, Reservation wanted, int tasks) {
    String kind = wanted.how().substring(Reservation.GENERIC.length() + 1);
    List<Long> offers =
        swarm.nodes().stream()
            .map(node ->
                specs(offered(node))
                    .filter(spec -> spec.path("Kind").asText().equals(kind))
                    .mapToLong(
                        spec -> spec.path("Value").isTextual() ? 1 : spec.path("Value").asLong())
                    .sum())
            .toList();
    long most = offers.stream().mapToLong(Long::longValue).max().orElse(0);
    long room = offers.stream().mapToLong(offer -> offer / wanted.count()).sum();
    if (most == 0) {
      return Optional.of("It reserves " + kind + ", which no node of the swarm advertises.");
    }
    if (room == 0) {
      return Optional.of(
          "It asks for %d of %s for each task, and no node has more than %d."
              .formatted(wanted.count(), kind, most));
    }
    return room < tasks
        ? Optional.of(
            "It asks for %d of %s for each of %d tasks, and the swarm has enough for %d."
                .formatted(wanted.count(), kind, tasks, room))
        : Optional.empty();
  }

  private static List<Reservation> assigned(SwarmTask task) {
    return specs(task.json().path("GenericResources"))
        .filter(spec -> Reservation.isGpu(spec.path("Kind").asText()))
        .map(spec -> Reservation.assigned(spec.path("Kind").asText(), spec.path("Value").asText()))
        .toList();
  }

  private static JsonNode offered(SwarmNode node) {
    return node.description().at("/Resources/GenericResources");
  }

  /** Each resource wraps one spec, named or discrete. */
  private static Stream<JsonNode> specs(JsonNode resources) {
    return resources.valueStream().flatMap(JsonNode::valueStream).filter(JsonNode::isObject);
  }
}
