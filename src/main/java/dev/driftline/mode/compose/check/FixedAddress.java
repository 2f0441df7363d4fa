package dev.driftline.mode.compose.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Addresses;
import java.util.List;
import java.util.stream.Stream;

/** An IPv4 or IPv6 address that a container asks for on a network. */
public record FixedAddress(String network, String address) {
  /** From a request's or a container's endpoints, by network name. */
  public static List<FixedAddress> in(JsonNode endpoints) {
    return endpoints
        .propertyStream()
        .flatMap(endpoint ->
            Stream.of("IPv4Address", "IPv6Address")
                .map(key -> Json.text(endpoint.getValue().path("IPAMConfig").path(key)))
                .filter(address -> !address.isEmpty())
                .map(address -> new FixedAddress(endpoint.getKey(), Addresses.canonical(address))))
        .toList();
  }

  public boolean isHeldBy(Container container) {
    return container.running()
        && Stream.of("IPAddress", "GlobalIPv6Address")
            .anyMatch(key ->
                Addresses.canonical(Json.text(container.endpoints().path(network).path(key)))
                    .equals(address));
  }

  /** Whether the engine happened to give it to a container that did not ask for it. */
  public boolean isTakenBy(Container container) {
    return isHeldBy(container) && !in(container.endpoints()).contains(this);
  }
}
