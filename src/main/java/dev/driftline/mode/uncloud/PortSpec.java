package dev.driftline.mode.uncloud;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A port as Uncloud writes it, in {@code x-ports} and in a container's label.
 *
 * @param front a hostname for ingress, an address or a range for a host port, or empty
 * @param published 0 for none
 */
record PortSpec(String front, int published, int target, String protocol, boolean onHost) {
  private static final Pattern FORM =
      Pattern.compile("(?:(.+?):)??(?:(\\d{1,5}):)?(\\d{1,5})(?:/(https?|tcp|udp))?(@host)?");
  private static final int HIGHEST = 65_535;

  static Optional<PortSpec> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String front = Objects.toString(parts.group(1), "");
    boolean onHost = parts.group(5) != null;
    PortSpec port =
        new PortSpec(
            front,
            Integer.parseInt(Objects.toString(parts.group(2), "0")),
            Integer.parseInt(parts.group(3)),
            Objects.toString(parts.group(4), onHost || front.isEmpty() ? "tcp" : "https"),
            onHost);
    boolean valid =
        port.target > 0
            && port.target <= HIGHEST
            && port.published <= HIGHEST
            && (onHost
                ? port.published > 0 && !port.web()
                : front.isEmpty() || (port.web() && front.contains(".")));
    return valid ? Optional.of(port) : Optional.empty();
  }

  /** The same spelling for a port in Compose's long syntax. */
  static String spell(JsonNode port) {
    String address = Json.text(port.path("host_ip"));
    String published = Json.text(port.path("published"));
    return (address.isEmpty() ? "" : (address.contains(":") ? "[" + address + "]" : address) + ":")
        + (published.isEmpty() ? "" : published + ":")
        + port.path("target").asText()
        + "/"
        + port.path("protocol").asText("tcp")
        + (port.path("mode").asText().equals("host") ? "@host" : "");
  }

  /**
   * Whether a label's ports are the file's. Where the cluster has a domain, Uncloud also serves
   * each web port as {@code <service>.<domain>}, and Docker does not know that domain.
   */
  static boolean same(String service, List<PortSpec> wanted, List<PortSpec> found) {
    Set<String> domains = new HashSet<>(Set.of(""));
    found.stream()
        .filter(port -> port.web() && port.front.startsWith(service + "."))
        .forEach(port -> domains.add(port.front.substring(service.length() + 1)));
    Set<PortSpec> actual = found.stream().map(PortSpec::canonical).collect(Collectors.toSet());
    return domains.stream()
        .anyMatch(domain ->
            wanted.stream()
                .flatMap(port -> port.expanded(service, domain))
                .map(PortSpec::canonical)
                .collect(Collectors.toSet())
                .equals(actual));
  }

  private Stream<PortSpec> expanded(String service, String domain) {
    if (!web() || domain.isEmpty() || front.endsWith("." + domain)) {
      return Stream.of(this);
    }
    PortSpec generated = new PortSpec(service + "." + domain, published, target, protocol, false);
    return front.isEmpty() ? Stream.of(generated) : Stream.of(this, generated);
  }

  /** An IPv6 address has many spellings. */
  private PortSpec canonical() {
    int end = front.indexOf(']') + 1;
    try {
      return end == 0
          ? this
          : new PortSpec(
              InetAddress.ofLiteral(front.substring(0, end)).getHostAddress()
                  + front.substring(end),
              published,
              target,
              protocol,
              onHost);
    } catch (IllegalArgumentException e) {
      return this;
    }
  }

  private boolean web() {
    return protocol.startsWith("http");
  }

  @Override
  public String toString() {
    return (front.isEmpty() ? "" : front + ":")
        + (published == 0 ? "" : published + ":")
        + target
        + "/"
        + protocol
        + (onHost ? "@host" : "");
  }
}
