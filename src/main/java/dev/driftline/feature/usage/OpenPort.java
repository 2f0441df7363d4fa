package dev.driftline.feature.usage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.base.Json;
import dev.driftline.base.Worded;
import dev.driftline.drift.fields.Addresses;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A port that the engine has published on a host.
 *
 * @param addresses those that it listens on
 * @param target the port in the container
 * @param owner without a container for a swarm's routing mesh
 */
public record OpenPort(
    String host,
    int port,
    String protocol,
    List<String> addresses,
    int target,
    HostStacks.Member owner,
    Declaration declaration) {
  private static final Set<String> ANY = Set.of("", "0.0.0.0", "::");

  /** What the files say of it. */
  public enum Declaration implements Worded {
    DECLARED,
    /** Its stack's files do not publish it, or not on that address. */
    UNDECLARED,
    UNMANAGED,
    /** Its stack's files could not be read. */
    UNKNOWN
  }

  /** By number. */
  public static List<OpenPort> on(HostStacks host) {
    List<OpenPort> ports = new ArrayList<>();
    for (Container container : host.containers()) {
      for (Map.Entry<String, JsonNode> entry : container.publishedPorts().properties()) {
        String[] inside = entry.getKey().split("/", 2);
        entry
            .getValue()
            .valueStream()
            .filter(
                binding -> binding.path("HostPort").asInt() > 0) // the engine has yet to pick one
            .collect(
                Collectors.groupingBy(
                    binding -> binding.path("HostPort").asInt(),
                    Collectors.mapping(
                        binding -> Json.text(binding.path("HostIp")), Collectors.toList())))
            .forEach((port, addresses) ->
                ports.add(
                    of(
                        host,
                        host.memberOf(container),
                        port,
                        inside.length > 1 ? inside[1] : "tcp",
                        addresses,
                        TextNode.valueOf(inside[0]).asInt())));
      }
    }
    for (SwarmService service : host.swarm().services()) {
      service
          .json()
          .at("/Endpoint/Ports")
          .valueStream()
          .filter(port -> port.path("PublishMode").asText("ingress").equals("ingress"))
          .forEach(port ->
              ports.add(
                  of(
                      host,
                      host.memberOf(service),
                      port.path("PublishedPort").asInt(),
                      port.path("Protocol").asText("tcp"),
                      List.of(""),
                      port.path("TargetPort").asInt())));
    }
    return ports.stream()
        .sorted(Comparator.comparingInt(OpenPort::port).thenComparing(OpenPort::protocol))
        .toList();
  }

  /**
   * The containers that share the host's network, and so open ports that the engine does not know.
   */
  public static List<String> unlisted(HostStacks host) {
    return host.containers().stream()
        .filter(
            each -> each.running() && each.hostConfig().path("NetworkMode").asText().equals("host"))
        .map(Container::name)
        .toList();
  }

  public boolean onEveryInterface() {
    return addresses.stream().anyMatch(ANY::contains);
  }

  public boolean onLoopbackOnly() {
    return addresses.stream()
        .allMatch(address -> address.startsWith("127.") || address.equals("::1"));
  }

  /** A number matches the start of either port, and any other word a part of the rest. */
  public boolean matches(String search) {
    String text =
        String.join(
                " ",
                host,
                String.join(" ", addresses),
                port + "/" + protocol,
                owner.stack().name(),
                owner.service(),
                owner.container())
            .toLowerCase(Locale.ROOT);
    return Stream.of(search.strip().toLowerCase(Locale.ROOT).split("[\\s:]+", -1))
        .allMatch(word ->
            word.matches("\\d+")
                ? Integer.toString(port).startsWith(word)
                    || Integer.toString(target).startsWith(word)
                : text.contains(word));
  }

  /** Whether one entry of a service's {@code ports} accounts for it. */
  boolean isDeclaredBy(JsonNode entry) {
    String address = Json.text(entry.path("host_ip"));
    String[] range = Json.text(entry.path("published")).split("-", 2);
    int first = TextNode.valueOf(range[0]).asInt();
    return entry.path("target").asInt() == target
        && entry.path("protocol").asText("tcp").equalsIgnoreCase(protocol)
        && (first == 0
            || (first <= port && port <= TextNode.valueOf(range[range.length - 1]).asInt()))
        && (ANY.contains(address)
            ? onEveryInterface()
            : addresses.stream()
                .anyMatch(each -> Addresses.canonical(each).equals(Addresses.canonical(address))));
  }

  private static OpenPort of(
      HostStacks host,
      HostStacks.Member owner,
      int port,
      String protocol,
      List<String> addresses,
      int target) {
    List<String> named =
        addresses.stream()
            .map(address -> address.isEmpty() ? "0.0.0.0" : address)
            .distinct()
            .sorted()
            .toList();
    Function<Declaration, OpenPort> as =
        declaration -> new OpenPort(host.host(), port, protocol, named, target, owner, declaration);
    HostStacks.Stack stack =
        host.stack(owner).filter(each -> each.report().source() != null).orElse(null);
    if (stack == null) {
      return as.apply(Declaration.UNMANAGED);
    }
    OpenPort declared = as.apply(Declaration.DECLARED);
    JsonNode service = host.declared(owner).orElseGet(Json::object);
    if (service.path("ports").valueStream().anyMatch(declared::isDeclaredBy)) {
      return declared;
    }
    // Uncloud has a syntax of its own, which the stack's verdict covers. A profile that is off is
    // not loaded.
    boolean unread =
        stack.files() == null
            || stack.report().sync() == SyncState.UNKNOWN
            || service.has("x-ports")
            || stack.files().project().inactiveServices().contains(owner.service());
    return as.apply(unread ? Declaration.UNKNOWN : Declaration.UNDECLARED);
  }
}
