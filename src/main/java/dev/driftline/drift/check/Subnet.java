package dev.driftline.drift.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A range of IPv4 or IPv6 addresses. */
public record Subnet(String text, BigInteger start, int bits, int prefix) {
  /** Those of a network or of its request. One that only asks for a size is left out. */
  public static List<Subnet> of(JsonNode network) {
    return network
        .at("/IPAM/Config")
        .valueStream()
        .flatMap(pool -> parse(Json.text(pool.path("Subnet"))).stream())
        .filter(subnet -> subnet.start.signum() != 0)
        .toList();
  }

  /**
   * Whether two networks or requests ask for the same addresses. Overlay networks, and other
   * address drivers, have ranges of their own.
   */
  public static boolean collide(JsonNode one, JsonNode other) {
    return isOverlay(one) == isOverlay(other)
        && Stream.of(one, other)
            .allMatch(
                network -> Json.text(network.at("/IPAM/Driver")).matches("|default|host-local"))
        && of(one).stream().anyMatch(subnet -> of(other).stream().anyMatch(subnet::overlaps));
  }

  /**
   * A request's pools, where each that only asks for a size, as {@code 0.0.0.0/24} does, has the
   * subnet that the network was given for it.
   */
  public static JsonNode granted(JsonNode pools, JsonNode network) {
    JsonNode filled = pools.deepCopy();
    List<Subnet> unclaimed = new ArrayList<>(of(network));
    pools.forEach(pool ->
        parse(Json.text(pool.path("Subnet")))
            .ifPresent(fixed -> unclaimed.removeIf(other -> fixed.start.equals(other.start))));
    for (JsonNode pool : filled) {
      parse(Json.text(pool.path("Subnet")))
          .filter(asked -> asked.start.signum() == 0)
          .flatMap(asked ->
              unclaimed.stream()
                  .filter(given ->
                      given.bits == asked.bits
                          && (asked.prefix == 0 || asked.prefix == given.prefix))
                  .findFirst())
          .ifPresent(given -> {
            unclaimed.remove(given);
            ((ObjectNode) pool).put("Subnet", given.text);
          });
    }
    return filled;
  }

  /** A sentence on two that {@link #collide}. */
  public static String describeOverlap(JsonNode wanted, JsonNode holder) {
    return "The subnet of network %s overlaps that of network %s (%s). "
        .formatted(
            wanted.path("Name").asText(),
            holder.path("Name").asText(),
            of(holder).stream().map(Subnet::text).collect(Collectors.joining(", ")));
  }

  public static boolean isOverlay(JsonNode network) {
    return network.path("Driver").asText().equals("overlay");
  }

  /** Whether a range such as {@code 10.0.0.0/8} has this address. */
  public static boolean holds(String range, InetAddress address) {
    byte[] bytes = address.getAddress();
    return parse(range)
        .filter(subnet -> subnet.bits == bytes.length * Byte.SIZE)
        .filter(subnet ->
            subnet.start.xor(new BigInteger(1, bytes)).bitLength() <= subnet.bits - subnet.prefix)
        .isPresent();
  }

  private static Optional<Subnet> parse(String text) {
    String[] parts = text.split("/", 2);
    try {
      byte[] address = InetAddress.ofLiteral(parts[0]).getAddress();
      int bits = address.length * Byte.SIZE;
      return Optional.of(
          new Subnet(
              text,
              new BigInteger(1, address),
              bits,
              parts.length == 1 ? bits : Math.clamp(Integer.parseInt(parts[1]), 0, bits)));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private boolean overlaps(Subnet other) {
    int hostBits = bits - Math.min(prefix, other.prefix);
    return bits == other.bits
        && start.shiftRight(hostBits).equals(other.start.shiftRight(hostBits));
  }
}
