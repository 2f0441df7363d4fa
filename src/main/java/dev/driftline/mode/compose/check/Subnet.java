package dev.driftline.mode.compose.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;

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

  static Optional<Subnet> parse(String text) {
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

  boolean overlaps(Subnet other) {
    int hostBits = bits - Math.min(prefix, other.prefix);
    return bits == other.bits
        && start.shiftRight(hostBits).equals(other.start.shiftRight(hostBits));
  }
}
