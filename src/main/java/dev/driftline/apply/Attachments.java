package dev.driftline.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.check.FixedAddress;
import dev.driftline.engine.ApiPath;
import dev.driftline.live.ComposeLabels;
import dev.driftline.live.Container;
import dev.driftline.model.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Starts containers on the addresses that they ask for. The engine reserves none for a stopped
 * container, and so may have given one to a sibling.
 */
final class Attachments {
  private static final List<String> SETTINGS =
      List.of("IPAMConfig", "Links", "Aliases", "DriverOpts", "GwPriority");
  private final Site site;

  /** By container ID, those that lose their MAC address at their next start. */
  private final Map<String, List<Attachment>> macsDue = new HashMap<>();

  /** One container on one network, as it was when it was inspected. */
  private record Attachment(Container container, String network) {}

  Attachments(Site site) {
    this.site = site;
  }

  /** A sibling that has one of its addresses leaves the network until it has started. */
  void start(String id) {
    Containers containers = site.containers();
    List<FixedAddress> wanted = FixedAddress.in(containers.inspect(id).endpoints());
    Map<String, Attachment> moved = new LinkedHashMap<>();
    try {
      for (FixedAddress address : wanted) {
        site.engine().find(ApiPath.of("/networks/{}", address.network())).stream()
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
                    && other.label(ComposeLabels.PROJECT).equals(site.stack().context().project()))
            .forEach(other -> {
              moved.put(other.id() + address.network(), new Attachment(other, address.network()));
              containers.disconnect(address.network(), other.id());
            });
      }
      containers.start(id);
    } finally {
      moved.values().forEach(this::connect);
    }
    for (Attachment attachment :
        Objects.requireNonNullElse(macsDue.remove(id), List.<Attachment>of())) {
      containers.disconnect(attachment.network(), id);
      connect(attachment);
    }
  }

  /** Puts a stopped container back on a network, as it was there. */
  void restore(Container container, String network) {
    Attachment attachment = new Attachment(container, network);
    connect(attachment);
    if (hasOwnMac(attachment)) {
      macsDue.computeIfAbsent(container.id(), _ -> new ArrayList<>()).add(attachment);
    }
  }

  private void connect(Attachment attachment) {
    JsonNode live = attachment.container().endpoints().path(attachment.network());
    ObjectNode endpoint = live.<ObjectNode>deepCopy().retain(SETTINGS);
    if (hasOwnMac(attachment)) {
      endpoint.set("MacAddress", live.path("MacAddress"));
    }
    site.containers().connect(attachment.network(), attachment.container().id(), endpoint);
  }

  /** The engine does not say whether it chose an address itself, so the files have to. */
  private boolean hasOwnMac(Attachment attachment) {
    Container container = attachment.container();
    return !Json.text(container.endpoints().path(attachment.network()).path("MacAddress")).isEmpty()
        && site.serviceOf(container)
            .filter(service -> service.definition().findValue("mac_address") != null)
            .isPresent();
  }
}
