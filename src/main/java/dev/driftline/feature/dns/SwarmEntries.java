package dev.driftline.feature.dns;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.SwarmNode;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.SwarmTask;
import dev.driftline.base.Json;
import dev.driftline.drift.check.Workload;
import dev.driftline.drift.survey.NameRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The names of a swarm's services. They resolve only while a task runs. */
final class SwarmEntries {
  private SwarmEntries() {}

  /** Hands each entry over with its network's name. */
  static void of(SwarmState swarm, BiConsumer<String, Entry> sink) {
    Map<String, SwarmService> services = new HashMap<>();
    swarm.services().forEach(service -> services.put(service.id(), service));
    Map<String, String> nodes = new HashMap<>();
    swarm.nodes().stream()
        .filter(SwarmNode::ready)
        .forEach(node -> nodes.put(node.id(), node.name()));
    Set<String> balanced = new HashSet<>();
    for (SwarmTask task : swarm.tasks()) {
      SwarmService service = services.get(task.serviceId());
      String node = nodes.get(task.nodeId());
      if (service == null || node == null || !task.state().equals("running")) {
        continue;
      }
      for (JsonNode attachment : task.json().path("NetworksAttachments")) {
        JsonNode network = attachment.path("Network");
        if (!network.at("/Spec/Ingress").asBoolean() && !attachment.path("Addresses").isEmpty()) {
          boolean first = balanced.add(service.id() + " " + network.path("ID").asText());
          entries(service, task, node, attachment, first)
              .forEach(entry -> sink.accept(network.at("/Spec/Name").asText(), entry));
        }
      }
    }
  }

  private static List<Entry> entries(
      SwarmService service, SwarmTask task, String node, JsonNode attachment, boolean first) {
    String networkId = attachment.at("/Network/ID").asText();
    Workload workload = Workload.of(service);
    String taskName =
        service.name()
            + "."
            + (task.slot() == 0 ? task.nodeId() : Integer.toString(task.slot()))
            + "."
            + task.id();
    String containerId = task.status().at("/ContainerStatus/ContainerID").asText(task.id());
    NameRow.Holder holder =
        new NameRow.Holder(
            taskName, workload.toString(), node, bare(attachment.path("Addresses").valueStream()));
    List<String> virtual =
        bare(
            service
                .json()
                .at("/Endpoint/VirtualIPs")
                .valueStream()
                .filter(address -> address.path("NetworkID").asText().equals(networkId))
                .map(address -> address.path("Addr")));
    List<Entry> entries = new ArrayList<>();
    entries.add(
        new Entry(
            ExpectedName.key(taskName),
            NameRow.Type.CONTAINER,
            workload,
            containerId,
            holder,
            true));
    entries.add(
        new Entry(
            containerId.substring(0, Math.min(12, containerId.length())),
            NameRow.Type.CONTAINER,
            workload,
            containerId,
            holder,
            false));
    for (String name : names(service, task, networkId)) {
      entries.add(
          new Entry("tasks." + name, NameRow.Type.TASKS, workload, containerId, holder, true));
      if (virtual.isEmpty()) {
        entries.add(new Entry(name, NameRow.Type.DNSRR, workload, containerId, holder, true));
      } else if (first) {
        entries.add(
            new Entry(
                name,
                NameRow.Type.VIRTUAL_IP,
                workload,
                service.id(),
                new NameRow.Holder(service.name(), workload.toString(), "", virtual),
                true));
      }
    }
    return entries;
  }

  private static List<String> names(SwarmService service, SwarmTask task, String networkId) {
    Stream<String> aliases =
        task.spec()
            .path("Networks")
            .valueStream()
            .filter(network -> network.path("Target").asText().equals(networkId))
            .flatMap(network -> Json.strings(network.path("Aliases")).stream());
    return Stream.concat(Stream.of(service.name()), aliases)
        .map(ExpectedName::key)
        .distinct()
        .toList();
  }

  /** Without the prefix length. */
  private static List<String> bare(Stream<JsonNode> addresses) {
    return addresses
        .map(address -> Json.text(address).replaceFirst("/.*", ""))
        .filter(address -> !address.isEmpty())
        .toList();
  }
}
