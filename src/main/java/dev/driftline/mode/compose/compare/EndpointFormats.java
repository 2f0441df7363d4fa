package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Addresses;
import dev.driftline.drift.fields.Formats;
import dev.driftline.drift.fields.JsonField;
import dev.driftline.drift.fields.Value;
import dev.driftline.mode.compose.translate.EndpointRequests;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Normalises the settings of an endpoint that the engine mixes with values of its own. */
final class EndpointFormats {
  /** {@code mac_address} at the top of a service, which is that of its primary network. */
  static final Slot SERVICE_MAC =
      new Unkeyed(
          NetworkSlots.setting("/MacAddress", (side, name, each) -> mac(side, name, each, false)));

  static final Slot NETWORK_MAC =
      NetworkSlots.setting("/MacAddress", (side, name, each) -> mac(side, name, each, true));

  private EndpointFormats() {}

  /** A container answers to its name, ID and hostname with or without an alias. */
  static @Nullable Value aliases(Side side, String network, JsonNode endpoint) {
    Comparison comparison = side.comparison();
    List<String> aliases =
        Json.strings(endpoint.path("Aliases")).stream()
            .filter(alias -> !Defaults.SHORT_ID.matcher(alias).matches())
            .filter(alias -> !comparison.either(each -> each.at("/Name").asText().equals(alias)))
            .distinct()
            .sorted()
            .toList();
    String meaning =
        aliases.stream()
            .filter(
                alias -> !comparison.either(each -> each.at("/Hostname").asText().equals(alias)))
            .collect(Collectors.joining(","));
    return aliases.isEmpty() ? null : Value.of(String.join(", ", aliases), meaning);
  }

  static @Nullable Value driverOptions(JsonNode options) {
    return options.isEmpty()
        ? null
        : Value.listing(
            Formats.pairs(options)
                .filter(pair -> !pair.startsWith(EndpointRequests.INTERFACE_OPTION + "=")));
  }

  private static @Nullable Value mac(
      Side side, String network, JsonNode endpoint, boolean perNetwork) {
    Comparison comparison = side.comparison();
    JsonNode settings =
        comparison.service().definition().path("networks").path(Endpoints.key(comparison, network));
    if (settings.has("mac_address") != perNetwork) {
      return null;
    }
    String assigned = Json.text(endpoint.path("MacAddress"));
    if (!side.isLive()) {
      return mac(assigned);
    }
    // Only the primary network tells an address that was asked for from one that was made up.
    String asked = network.equals(Endpoints.primary(side)) ? Json.text(side.at("/MacAddress")) : "";
    if (!comparison.desired().endpoints().getOrDefault(network, settings).has("MacAddress")) {
      boolean madeUp =
          asked.isEmpty()
              || asked.equals(Addresses.madeUpMac(Json.text(endpoint.path("IPAddress"))))
              || comparison.inventory().podman();
      return madeUp ? null : mac(asked);
    }
    if (assigned.isEmpty() && asked.isEmpty()) {
      return Value.unreadable("The engine does not show the address of a stopped container.");
    }
    return mac(assigned.isEmpty() ? asked : assigned);
  }

  private static @Nullable Value mac(String address) {
    return address.isEmpty() ? null : Value.of(Addresses.mac(address));
  }

  private record Unkeyed(Slot keyed) implements Slot {
    @Override
    public Map<String, Value> read(Side side) {
      Map<String, Value> values = keyed.read(side);
      return values.isEmpty() ? values : Map.of("", values.values().iterator().next());
    }

    @Override
    public void copy(String key, Side from, ObjectNode request) {
      Comparison comparison = from.comparison();
      keyed.copy(Endpoints.key(comparison, Endpoints.primary(comparison.desired())), from, request);
      if (!comparison.inventory().speaks(44)) {
        JsonField.put(request, "MacAddress", from.at("/MacAddress"));
      }
    }
  }
}
