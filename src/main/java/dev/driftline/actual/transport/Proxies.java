package dev.driftline.actual.transport;

import dev.driftline.base.Computer;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The proxy that the usual variables name. */
public final class Proxies {
  private Proxies() {}

  /** {@code chosen} is a program's own setting, which wins over the variables. */
  public static Optional<Proxy> of(
      Computer computer, String scheme, String host, @Nullable String chosen) {
    boolean exempt =
        Stream.of(variable(computer, "no_proxy").orElse("").split("[,\\s]+", -1))
            .anyMatch(name ->
                name.equals("*") || ("." + host).endsWith("." + name.replaceFirst("^\\*?\\.", "")));
    return Optional.ofNullable(chosen)
        .or(() -> variable(computer, scheme + "_proxy"))
        .filter(address -> !exempt && !address.isEmpty())
        .map(address -> URI.create(address.contains("://") ? address : "http://" + address))
        .map(address ->
            new Proxy(
                address.getScheme().startsWith("socks") ? Proxy.Type.SOCKS : Proxy.Type.HTTP,
                new InetSocketAddress(
                    address.getHost(), address.getPort() > 0 ? address.getPort() : 1080)));
  }

  private static Optional<String> variable(Computer computer, String name) {
    return computer.variable(name).or(() -> computer.variable(name.toUpperCase(Locale.ROOT)));
  }
}
