package dev.driftline.mode.compose.resources;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.Json;
import dev.driftline.drift.check.Subnet;
import dev.driftline.drift.fields.Addresses;
import dev.driftline.drift.fields.Formats;
import dev.driftline.drift.fields.Value;
import dev.driftline.mode.compose.compare.Caveats;
import dev.driftline.mode.compose.translate.DesiredResource;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A network's {@code ipam.config}, without the subnets and gateways that the engine picked. */
record AddressPools(DesiredResource desired, Network live, Inventory host) {
  /** Docker's own pools, each with the size of the subnets that it is cut into. */
  private static final Map<String, Integer> BUILT_IN =
      Map.of("172.16.0.0/12", 16, "192.168.0.0/16", 20);

  private static final Pattern PREFIXED = Pattern.compile(".*/\\d{1,3}");

  @Nullable Value format(JsonNode pools) {
    Value written = listed(pools);
    Value meant = listed(Subnet.granted(pools, live.json()));
    return written == null || meant == null ? null : Value.of(written.text(), meant.meaning());
  }

  private @Nullable Value listed(JsonNode pools) {
    return Value.unordered(
        pools.valueStream().filter(pool -> !isPicked(pool)).map(AddressPools::spell));
  }

  /** Whether the two sides agree in their subnets and gateways. */
  boolean sameSubnets() {
    JsonNode declared = desired.request().at("/IPAM/Config").deepCopy();
    declared.forEach(pool -> ((ObjectNode) pool).retain("Subnet", "Gateway"));
    return Objects.equals(format(declared), format(live.json().at("/IPAM/Config")));
  }

  private static String spell(JsonNode pool) {
    String subnet = address(pool, "Subnet");
    String range = address(pool, "IPRange");
    String gateway = address(pool, "Gateway");
    BigInteger start = number(range.isEmpty() ? subnet : range);
    boolean usual =
        number(gateway).equals(start.add(BigInteger.ONE)) || number(gateway).equals(start);
    return Stream.concat(
            Stream.of(subnet, "ip_range " + range, "gateway " + (usual ? "" : gateway)),
            Formats.pairs(pool.path("AuxiliaryAddresses")))
        .filter(part -> !part.endsWith(" "))
        .collect(Collectors.joining(" "));
  }

  /** The engine picks a subnet for each address family that the file gives none. */
  private boolean isPicked(JsonNode pool) {
    String subnet = address(pool, "Subnet");
    boolean ipv6 = subnet.contains(":");
    boolean familyDeclared =
        desired
            .request()
            .at("/IPAM/Config")
            .valueStream()
            .map(each -> address(each, "Subnet"))
            .anyMatch(each -> !each.isEmpty() && each.contains(":") == ipv6);
    return subnet.isEmpty()
        || (!familyDeclared && (ipv6 || isInDaemonPools(subnet) || !poolsKnown()));
  }

  /** The daemon's pools are known only as they are now, and only for local IPv4 networks. */
  private boolean poolsKnown() {
    return live.json().path("Scope").asText().equals("local")
        && live.json().at("/IPAM/Driver").asText().equals("default")
        && !host.podman()
        && Caveats.sinceDaemonStarted(host, Timestamps.read(live.json().path("Created")));
  }

  private boolean isInDaemonPools(String subnet) {
    Map<String, Integer> pools = new HashMap<>();
    for (JsonNode pool : host.info().path("DefaultAddressPools")) {
      pools.put(pool.path("Base").asText(), pool.path("Size").asInt());
    }
    return (pools.isEmpty() ? BUILT_IN : pools)
        .entrySet().stream()
            .anyMatch(pool -> prefix(subnet) >= pool.getValue() && contains(pool.getKey(), subnet));
  }

  private static boolean contains(String pool, String subnet) {
    int hostBits = Integer.SIZE - prefix(pool);
    return number(pool).shiftRight(hostBits).equals(number(subnet).shiftRight(hostBits));
  }

  private static int prefix(String subnet) {
    return PREFIXED.matcher(subnet).matches() ? Integer.parseInt(subnet.split("/", 2)[1]) : 0;
  }

  private static BigInteger number(String address) {
    try {
      return new BigInteger(1, InetAddress.ofLiteral(address.split("/", 2)[0]).getAddress());
    } catch (IllegalArgumentException e) {
      return BigInteger.ZERO;
    }
  }

  private static String address(JsonNode pool, String key) {
    return Addresses.canonical(Json.text(pool.path(key)));
  }
}
