package dev.driftline.feature.gpu;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.check.Workload;
import dev.driftline.drift.survey.GpuMap;
import dev.driftline.mode.api.Declared;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One host's GPUs, and the containers that hold them. */
public final class Gpus {
  /** A count beyond any real host's gets one row, not one for each device. */
  static final int MOST_ROWS = 64;

  private final LiveHost host;
  private final Projects projects;
  private final Map<String, NvidiaSmi> checks;
  private final List<Holding> holdings = new ArrayList<>();
  private final GpuInventory stock;

  /** {@code checks} are by container ID, and empty unless they were asked for. */
  public Gpus(LiveHost host, Projects projects, Map<String, NvidiaSmi> checks) {
    this.host = host;
    this.projects = projects;
    this.checks = checks;
    for (Container container : host.inventory().containers()) {
      List<Reservation> held = container.running() ? Reservation.of(container) : List.of();
      if (!held.isEmpty()) {
        holdings.add(
            new Holding(container.id(), container.name(), Workload.of(container, projects), held));
      }
    }
    GpuInventory reported = GpuInventory.of(host.inventory().info());
    // Only a container that holds them all sees them all, and under the host's numbers.
    this.stock =
        holdings.stream()
            .filter(holding ->
                holding.reservations().stream()
                    .anyMatch(each ->
                        each.vendor() == Reservation.Vendor.NVIDIA
                            && each.count() == Reservation.ALL))
            .flatMap(holding -> Stream.ofNullable(checks.get(holding.containerId())))
            .filter(check -> check.use() == GpuMap.Use.WORKING)
            .findFirst()
            .map(check -> reported.checked(check.cards()))
            .orElse(reported);
  }

  /** The IDs of the containers in which {@code nvidia-smi} is worth running. */
  public List<String> nvidiaHolders() {
    return holdings.stream()
        .filter(holding ->
            holding.reservations().stream()
                .anyMatch(each -> each.vendor() == Reservation.Vendor.NVIDIA))
        .map(Holding::containerId)
        .toList();
  }

  public GpuMap map(String hostName, List<Declared> stacks) {
    MapDrawing map = new MapDrawing(stock);
    for (Declared stack : stacks) {
      for (String service : stack.services()) {
        if (stack.mode().makesContainers()) {
          declared(stack, service)
              .forEach(reservation -> map.declare(reservation, stack.workload(service)));
        } else {
          declared(stack, service)
              .forEach(reservation -> map.declareAnywhere(reservation, stack.workload(service)));
        }
      }
    }
    holdings.forEach(holding -> map.hold(holding, checks.get(holding.containerId())));
    return map.finish(hostName);
  }

  /** The nodes of this host's swarm that advertise GPUs, by node ID. */
  public Map<String, GpuMap> swarmNodes() {
    return SwarmGpus.maps(host.inventory().swarm());
  }

  List<Reservation> declared(Declared stack, String service) {
    return stack.replicas(service) == 0 ? List.of() : Reservation.of(stack, service, host);
  }

  LiveHost host() {
    return host;
  }

  Projects projects() {
    return projects;
  }

  GpuInventory stock() {
    return stock;
  }

  List<Holding> holdings() {
    return holdings;
  }

  Optional<NvidiaSmi> check(Container container) {
    return Optional.ofNullable(checks.get(container.id()));
  }
}
