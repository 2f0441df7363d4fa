package dev.driftline.drift.fields;

import java.net.InetAddress;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Network addresses, spelled as Docker's own client sends them. */
public final class Addresses {
  private static final Pattern ZERO_GROUPS = Pattern.compile("(^|:)0(:0)+(:|$)");

  private Addresses() {}

  /** The shortest spelling of an IPv6 address or subnet. Other text stays as it is. */
  public static String canonical(String written) {
    String[] parts = written.split("/", 2);
    try {
      return parts[0].contains(":")
          ? shorten(InetAddress.ofLiteral(parts[0]).getHostAddress())
              + written.substring(parts[0].length())
          : written;
    } catch (IllegalArgumentException e) {
      return written;
    }
  }

  /** In lower case, with colons. */
  public static String mac(String written) {
    return written.toLowerCase(Locale.ROOT).replaceAll("[-:.]", "").replaceAll("(..)(?!$)", "$1:");
  }

  /** Before Docker 28, a made-up MAC address spells out the IPv4 address. */
  public static String madeUpMac(String ipv4) {
    return Pattern.compile("\\d{1,3}")
        .matcher(ipv4)
        .results()
        .map(octet -> ":%02x".formatted(Integer.parseInt(octet.group())))
        .collect(Collectors.joining("", "02:42", ""));
  }

  private static String shorten(String full) {
    return ZERO_GROUPS
        .matcher(full)
        .results()
        .reduce((longest, run) -> zeros(run) > zeros(longest) ? run : longest)
        .map(run -> full.substring(0, run.start()) + "::" + full.substring(run.end()))
        .orElse(full);
  }

  private static int zeros(MatchResult run) {
    return run.group().replace(":", "").length();
  }
}
