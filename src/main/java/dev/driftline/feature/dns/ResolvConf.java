package dev.driftline.feature.dns;

import dev.driftline.base.DriftlineException;
import java.net.Inet4Address;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A container's {@code /etc/resolv.conf}. */
record ResolvConf(Inet4Address server, List<String> search, int ndots) {
  private static final int MOST_DOMAINS = 6;

  static ResolvConf parse(String text) {
    Inet4Address server = null;
    List<String> search = List.of();
    int ndots = 1;
    for (String line : text.lines().toList()) {
      List<String> words = List.of(line.strip().split("\\s+", -1));
      List<String> values = words.subList(1, words.size());
      switch (words.getFirst()) {
        case "nameserver" ->
            server = server != null || values.isEmpty() ? server : address(values.getFirst());
        case "search", "domain" ->
            search =
                values.stream()
                    .map(domain -> ExpectedName.key(domain).replaceFirst("\\.$", ""))
                    .filter(Packets::isName)
                    .limit(MOST_DOMAINS)
                    .toList();
        case "options" ->
            ndots =
                values.stream()
                    .filter(option -> option.matches("ndots:\\d{1,2}"))
                    .map(option -> Integer.parseInt(option.substring("ndots:".length())))
                    .reduce(ndots, (_, later) -> later);
        default -> {}
      }
    }
    if (server == null) {
      throw new DriftlineException(
          "The container has no IPv4 name server in its /etc/resolv.conf, so there is none to ask.");
    }
    return new ResolvConf(server, search, ndots);
  }

  /** What a program in the container would try, in order. */
  List<String> spellings(String name) {
    String key = ExpectedName.key(name);
    if (key.endsWith(".")) {
      return List.of(key.substring(0, key.length() - 1));
    }
    List<String> spellings =
        new ArrayList<>(
            search.stream().map(domain -> key + "." + domain).filter(Packets::isName).toList());
    spellings.add(
        key.chars().filter(character -> character == '.').count() >= ndots ? 0 : spellings.size(),
        key);
    return spellings;
  }

  private static @Nullable Inet4Address address(String text) {
    try {
      return Inet4Address.ofLiteral(text);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}
