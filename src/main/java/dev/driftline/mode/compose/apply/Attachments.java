package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.mode.compose.check.FixedAddress;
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
  private record Attachment(Container container, String network) {}

  Attachments(SyncTarget target) {
    this.target = target;
  }

  /** A sibling that has one of its addresses leaves the network until it has started. */
  void start(String id) {
    Containers containers = target.containers();
    List<FixedAddress> wanted = FixedAddress.in(containers.inspect(id).endpoints());
    Map<String, Attachment> moved = new LinkedHashMap<>();
    try {
      for (FixedAddress address : wanted) {
        target.engine().find(ApiPath.of("/networks/{}", address.network())).stream()
            .flatMap(network -> network.path("Containers").propertyStream())
            .filter(member ->
                Stream.of("IPv4Address", "IPv6Address")
                        .anyMatch(key ->
                            member
                                .getValue()
                                .path(key)
                                .asText()
                                .startsWith(address.address() + "/"))
                    || address.address().contains(":"))
            .flatMap(member -> containers.find(member.getKey()).stream())
            .filter(other ->
                address.isTakenBy(other)
                    && other
                        .label(ComposeLabels.PROJECT)
                        .equals(target.stack().context().project()))
            .forEach(other -> {
              moved.put(other.id() + address.network(), new Attachment(other, address.network()));
              containers.disconnect(address.network(), other.id());
            });
      }
      containers.start(id);
    } finally {
      moved.values().forEach(each -> connect(each.container(), each.network()));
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
