package dev.driftline.mode.swarm.placement;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.SwarmNode;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.base.Json;
import dev.driftline.drift.report.swarm.NodeReport;
import dev.driftline.drift.report.swarm.PlacementReport;
import dev.driftline.drift.report.swarm.PlacementReport.Candidate;
import dev.driftline.mode.swarm.spec.DesiredNetwork;
import dev.driftline.mode.swarm.spec.ServiceMode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A swarm's nodes with the tasks that hold a place on them. */
public final class Scheduler {
  /** Tasks are placed one by one, so a prediction looks no further than this. */
  private static final int MOST_TRIED = 1_000;

  private final List<SwarmNode> nodes;
  private final Map<String, List<Tenant>> tenants;
  private final Map<String, String> networkDrivers = new HashMap<>();

  /** {@code planned} are networks that may not exist yet. */
  public Scheduler(SwarmState swarm, List<Network> networks, List<DesiredNetwork> planned) {
    this.nodes = swarm.nodes();
    this.tenants = Tenant.byNode(swarm);
    planned.stream()
        .filter(network -> !network.external())
        .forEach(network ->
            networkDrivers.put(network.name(), network.request().path("Driver").asText()));
    for (Network network : networks) {
      Stream.of(network.id(), network.name())
          .forEach(key -> networkDrivers.put(key, network.json().path("Driver").asText()));
    }
  }

  /** For tasks that wait beside those that the service already has. */
  public PlacementReport pending(JsonNode spec, int waiting) {
    return ServiceMode.of(spec).isGlobal()
        ? afresh(spec)
        : place(spec, waiting, occupancy(_ -> true));
  }

  /** For all the tasks of a spec, once the service's present ones have made room. */
  public PlacementReport afresh(JsonNode spec) {
    return place(spec, wanted(spec), without(spec));
  }

  /** As {@link #afresh}, and later predictions find these tasks in their places. */
  public PlacementReport deploy(JsonNode spec) {
    Map<String, List<Tenant>> occupancy = without(spec);
    PlacementReport report = place(spec, wanted(spec), occupancy);
    tenants.putAll(occupancy);
    return report;
  }

  public List<NodeReport> nodes() {
    return nodes.stream().map(this::describe).toList();
  }

  private int wanted(JsonNode spec) {
    if (ServiceMode.of(spec).isGlobal()) {
      // A global service that suits no node wants none, and is still not what anyone meant.
      return (int)
          Math.max(1, nodes.stream().filter(new Filters(spec, networkDrivers)::calledFor).count());
    }
    return Math.min(
        ServiceMode.replicas(spec),
        spec.at("/Mode/ReplicatedJob/MaxConcurrent").asInt(Integer.MAX_VALUE));
  }

  private Map<String, List<Tenant>> without(JsonNode spec) {
    return occupancy(tenant -> !tenant.service().equals(spec.path("Name").asText()));
  }

  private Map<String, List<Tenant>> occupancy(Predicate<Tenant> stays) {
    Map<String, List<Tenant>> copy = new HashMap<>();
    nodes.forEach(node ->
        copy.put(node.id(), new ArrayList<>(on(node, tenants).stream().filter(stays).toList())));
    return copy;
  }

  /** Spreads the tasks as the scheduler does. Where some find no room, shows what stops them. */
  private PlacementReport place(JsonNode spec, int wanted, Map<String, List<Tenant>> occupancy) {
    Filters filters = new Filters(spec, networkDrivers);
    Supplier<List<Candidate>> matrix =
        () -> nodes.stream().map(node -> filters.check(node, on(node, occupancy))).toList();
    List<Candidate> before = matrix.get();
    boolean global = ServiceMode.of(spec).isGlobal();
    Tenant task = Tenant.of(spec);
    Deque<SwarmNode> turns = new ArrayDeque<>(nodes);
    int placed = 0;
    while (placed < Math.min(wanted, MOST_TRIED) && !turns.isEmpty()) {
      SwarmNode node = turns.removeFirst();
      if (filters.check(node, on(node, occupancy)).rejection().isEmpty()) {
        on(node, occupancy).add(task);
        placed++;
        if (!global) {
          turns.addLast(node);
        }
      }
    }
    int placeable = placed == MOST_TRIED ? wanted : placed;
    return new PlacementReport(
        wanted, placeable, placeable < wanted && !global ? matrix.get() : before);
  }

  private static List<Tenant> on(SwarmNode node, Map<String, List<Tenant>> occupancy) {
    return occupancy.getOrDefault(node.id(), List.of());
  }

  private NodeReport describe(SwarmNode node) {
    List<Tenant> here = on(node, tenants).stream().filter(tenant -> !tenant.leaving()).toList();
    List<NodeReport.Resource> resources = new ArrayList<>();
    Resources.read(node.description().path("Resources"))
        .forEach((name, total) -> {
          long reserved = Tenant.reserved(here, name);
          resources.add(
              new NodeReport.Resource(
                  name,
                  reserved,
                  total,
                  Resources.amount(name, reserved) + " of " + Resources.amount(name, total)));
        });
    return new NodeReport(
        node.name(),
        node.json().at("/ManagerStatus/Leader").asBoolean() ? "leader" : node.role(),
        node.state(),
        node.availability(),
        Filters.platformName(node.description().path("Platform")),
        Json.text(node.description().at("/Engine/EngineVersion")),
        resources,
        node.labels(),
        here.stream().map(Tenant::name).sorted().toList());
  }
}
