package dev.driftline.mode.compose.plan;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Network;
import dev.driftline.drift.check.Subnet;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.mode.compose.check.Namespaces;
import dev.driftline.mode.compose.check.ResourceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.plan.ComposeOperation.RecreateNetwork;
import dev.driftline.mode.compose.plan.ComposeOperation.Remove;
import dev.driftline.mode.compose.plan.ComposeOperation.RemoveNetwork;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which networks are made, made anew and removed, so that no subnet is asked for twice. */
record NetworkPlanner(StackAssessment stack, PlanOptions options, Set<String> blocked) {
  /** Those that something must stop for, and then those that have to wait for them. */
  List<RecreateNetwork> toRecreate() {
    if (!options.whole()) {
      return List.of();
    }
    Map<String, RecreateNetwork> operations = new LinkedHashMap<>();
    for (ResourceAssessment network : networks().toList()) {
      boolean due =
          !network.recreatable().isEmpty()
              || (network.needsCreating() && !network.inTheWay().isEmpty());
      if (due && (network.obstacle() == null || options.accepts(network.obstacle()))) {
        List<String> reasons = new ArrayList<>(network.recreatable());
        network
            .inTheWay()
            .forEach(holder ->
                reasons.add(
                    "it takes the subnet of " + holder.name() + ", which is removed first"));
        RecreateNetwork operation =
            recreate(network, network.inTheWay(), String.join(", ", reasons));
        if (blocked.stream()
            .flatMap(service -> stack.members().of(service).stream())
            .noneMatch(container -> stops(container, operation.attached()))) {
          operations.put(network.desired().name(), operation);
        }
      }
    }
    Set<String> removed =
        operations.values().stream().flatMap(RecreateNetwork::removed).collect(Collectors.toSet());
    boolean subnetsMove =
        networks()
            .anyMatch(network ->
                operations.containsKey(network.desired().name())
                    && !Subnet.of(network.desired().request())
                        .equals(
                            network.live() instanceof Network live
                                ? Subnet.of(live.json())
                                : List.of())
                    && hasSubnet(network));
    for (ResourceAssessment network : networks().toList()) {
      if (removed.contains(network.desired().name())) {
        operations.putIfAbsent(
            network.desired().name(),
            recreate(network, List.of(), "another network needs its subnet"));
      } else if (subnetsMove && network.needsCreating() && !hasSubnet(network)) {
        operations.put(network.desired().name(), recreate(network, List.of(), "it does not exist"));
      }
    }
    return networks()
        .flatMap(network -> Stream.ofNullable(operations.get(network.desired().name())))
        .toList();
  }

  /** The orphans that no container is on once {@code others} have run. */
  List<RemoveNetwork> toRemove(List<ComposeOperation> others) {
    Set<String> leaving = new HashSet<>();
    Set<String> gone = new HashSet<>();
    for (ComposeOperation operation : others) {
      if (operation instanceof Remove remove) {
        leaving.add(remove.container().id());
      } else if (operation instanceof Replace replace
          && !replace.onlyIfStale()
          && stack.service(replace.service().name()).stream()
              .flatMap(service -> service.replicas().stream())
              .flatMap(replica -> replica.fields().stream())
              .noneMatch(field -> field.isExcused() && field.field().startsWith("network"))) {
        leaving.add(replace.old().id());
      } else if (operation instanceof RecreateNetwork network) {
        network.removed().forEach(gone::add);
      }
    }
    return stack.orphanNetworks().stream()
        .filter(network ->
            options.prune() && options.services().isEmpty() && !gone.contains(network.name()))
        .filter(network ->
            stack.context().inventory().containers().stream()
                .filter(container -> container.endpoints().has(network.name()))
                .allMatch(container -> leaving.contains(container.id())))
        .map(network -> new RemoveNetwork(network, "the files no longer declare it"))
        .toList();
  }

  /** The engine picks a subnet for a network that declares none, and might pick another's. */
  static Comparator<ResourceAssessment> declaredSubnetsFirst() {
    return Comparator.comparing(resource -> !hasSubnet(resource));
  }

  private Stream<ResourceAssessment> networks() {
    return stack.resources().stream()
        .filter(resource -> resource.type() == ResourceReport.Type.NETWORK)
        .sorted(declaredSubnetsFirst());
  }

  private static boolean hasSubnet(ResourceAssessment network) {
    return !Subnet.of(network.desired().request()).isEmpty();
  }

  private RecreateNetwork recreate(
      ResourceAssessment network, List<Network> inTheWay, String reason) {
    List<Container> attached =
        Stream.concat(stack.members().declared().stream(), stack.members().orphans().stream())
            .filter(container ->
                container.endpoints().has(network.desired().name())
                    || inTheWay.stream().anyMatch(other -> container.endpoints().has(other.name())))
            .toList();
    return new RecreateNetwork(
        network.desired(), network.live() != null, inTheWay, attached, reason);
  }

  private static boolean stops(Container container, List<Container> attached) {
    return attached.stream()
        .anyMatch(other ->
            other.id().equals(container.id())
                || Namespaces.sharedField(container, other).isPresent());
  }
}
