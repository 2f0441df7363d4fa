package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.mode.compose.check.FixedAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Starts containers on the addresses that they ask for. The engine reserves none for a stopped
 * container, and so may have given one to a sibling.
 */
final class Attachments {
  private static final List<String> SETTINGS =
      List.of("IPAMConfig", "Links", "Aliases", "DriverOpts", "GwPriority");
  private final SyncTarget target;

  /** One container on one network, as it was when it was inspected. */
  record Attachment(Container container, String network) {}

  Attachments(SyncTarget target) {
    this.target = target;
  }

  /** The siblings that happen to have an address which this container asks for. */
  List<Attachment> inTheWayOf(String id) {
    Containers containers = target.containers();
    Map<String, Attachment> found = new LinkedHashMap<>();
    for (FixedAddress address : FixedAddress.in(containers.inspect(id).endpoints())) {
      target.engine().find(ApiPath.of("/networks/{}", address.network())).stream()
          .flatMap(network -> network.path("Containers").propertyStream())
          .filter(member ->
              Stream.of("IPv4Address", "IPv6Address")
                      .anyMatch(key ->
                          member.getValue().path(key).asText().startsWith(address.address() + "/"))
                  || address.address().contains(":"))
          .flatMap(member -> containers.find(member.getKey()).stream())
          .filter(other ->
              address.isTakenBy(other)
                  && other.label(ComposeLabels.PROJECT).equals(target.stack().context().project()))
          .forEach(other ->
              found.put(other.id() + address.network(), new Attachment(other, address.network())));
    }
    return List.copyOf(found.values());
  }

  /** A sibling that is in the way leaves the network until the container has started. */
  void start(String id) {
    List<Attachment> moved = new ArrayList<>();
    try {
      for (Attachment other : inTheWayOf(id)) {
        moved.add(other);
        target.containers().disconnect(other.network(), other.container().id());
      }
      target.containers().start(id);
    } finally {
      moved.forEach(each -> connect(each.container(), each.network()));
    }
  }

  /** Puts a container back on a network, as it was there but for its MAC address. */
  void connect(Container container, String network) {
    target.containers().connect(network, container.id(), settings(container, network));
  }

  static ObjectNode settings(Container container, String network) {
    return container.endpoints().path(network).<ObjectNode>deepCopy().retain(SETTINGS);
  }
}
