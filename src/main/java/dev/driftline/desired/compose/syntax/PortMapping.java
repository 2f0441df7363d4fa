package dev.driftline.desired.compose.syntax;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One port of the short syntax. {@code hostIp} and {@code published} may be empty. */
public record PortMapping(String hostIp, String published, int target, String protocol) {
  private static final int HIGHEST_PORT = 65_535;
  private static final Set<String> PROTOCOLS = Set.of("tcp", "udp", "sctp");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");
  private static final Pattern IPV4 =
      Pattern.compile("(?:(?:0|[1-9]\\d{0,2})\\.){3}(?:0|[1-9]\\d{0,2})");

  private record Range(int first, int last) {
    int size() {
      return last - first + 1;
    }
  }

  /** Reads {@code [[IP:]HOST:]CONTAINER[/PROTOCOL]}, where ports may be ranges. */
  public static List<PortMapping> parse(String spec) {
    int lastColon = spec.lastIndexOf(':');
    String outside = spec.substring(0, Math.max(0, lastColon));
    String inside = spec.substring(lastColon + 1);
    int colon = outside.lastIndexOf(':');
    String hostIp = address(outside.substring(0, Math.max(0, colon)));
    String host = outside.substring(colon + 1);
    int slash = inside.indexOf('/');
    String protocol = protocol(slash < 0 ? "" : inside.substring(slash + 1));
    Range targets = range(slash < 0 ? inside : inside.substring(0, slash), "container");
    if (targets.first() == 0) {
      throw new SyntaxException("cannot have 0 as the container port");
    }
    Range published = host.isEmpty() ? targets : range(host, "host");
    if (targets.size() > 1 && published.size() != targets.size()) {
      throw new SyntaxException("has host and container ranges of different lengths");
    }
    List<PortMapping> ports = new ArrayList<>();
    for (int i = 0; i < targets.size(); i++) {
      String port =
          published.size() > targets.size()
              ? published.first() + "-" + published.last()
              : String.valueOf(published.first() + i);
      ports.add(new PortMapping(hostIp, host.isEmpty() ? "" : port, targets.first() + i, protocol));
    }
    if (ports.size() > 1) {
      // Compose orders a range as text, so 10 comes before 9.
      ports.sort(Comparator.comparing(port -> String.valueOf(port.target())));
    }
    return ports;
  }

  public static boolean isAddress(String text) {
    boolean plausible =
        text.contains(":")
            ? !text.contains("%") && !text.contains("[")
            : IPV4.matcher(text).matches();
    try {
      return plausible && InetAddress.ofLiteral(text).getAddress().length > 0;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private static String address(String written) {
    boolean bracketed = written.startsWith("[") && written.endsWith("]");
    String address = bracketed ? written.substring(1, written.length() - 1) : written;
    if (!address.isEmpty() && !isAddress(address)) {
      throw new SyntaxException("has an invalid IP address; the form is [[IP:]HOST:]CONTAINER");
    }
    return address;
  }

  private static String protocol(String written) {
    String protocol = written.isEmpty() ? "tcp" : written.toLowerCase(Locale.ROOT);
    if (!PROTOCOLS.contains(protocol)) {
      throw new SyntaxException("has a protocol other than tcp, udp or sctp");
    }
    return protocol;
  }

  private static Range range(String text, String side) {
    Matcher range = RANGE.matcher(text);
    if (range.matches()) {
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (first <= last && last <= HIGHEST_PORT) {
        return new Range(first, last);
      }
    }
    throw new SyntaxException(
        "needs a " + side + " port, or a rising range of ports, up to " + HIGHEST_PORT);
  }
}
