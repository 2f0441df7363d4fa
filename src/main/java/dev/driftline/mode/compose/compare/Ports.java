package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Addresses;
import dev.driftline.drift.fields.JsonField;
import dev.driftline.drift.fields.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Published and exposed ports, with runs of neighbours written as ranges. */
public final class Ports {
  public static final Slot PUBLISHED = new Published();

  /** The Compose specification calls 0.0.0.0 the default, though Docker's also takes in IPv6. */
  public static final Field.Caveat ANY_ADDRESS =
      (comparison, key, declared) ->
          Optional.of(
                  "Only 0.0.0.0 differs, which Compose takes as the default address. Written out, it leaves out IPv6.")
              .filter(
                  _ -> onAnyAddress(comparison.desired()).equals(onAnyAddress(comparison.live())));

  private Ports() {}

  private static Map<String, Value> onAnyAddress(Side side) {
    return new Published().read(side, true);
  }

  /** {@code host} is a port, a range or empty. */
  private record Port(String protocol, String address, int target, String host) {
    static final Comparator<Port> ORDER =
        Comparator.comparing(Port::protocol)
            .thenComparing(Port::address)
            .thenComparingInt(Port::target)
            .thenComparing(Port::host);

    static Port of(String key, String address, String host) {
      String[] parts = key.split("/", 2);
      int target = parts[0].matches("\\d{1,5}") ? Integer.parseInt(parts[0]) : 0;
      return new Port(
          parts.length > 1 ? parts[1].toLowerCase(Locale.ROOT) : "tcp", address, target, host);
    }

    Port next() {
      boolean fixed = host.matches("\\d{1,5}");
      return new Port(
          protocol,
          address,
          target + 1,
          fixed ? Integer.toString(Integer.parseInt(host) + 1) : host);
    }

    String through(Port last) {
      String hosts = host.equals(last.host) ? host : host + "-" + last.host;
      String targets =
          target == last.target ? Integer.toString(target) : target + "-" + last.target;
      String prefix =
          address.contains(":") ? "[" + address + "]:" : address.isEmpty() ? "" : address + ":";
      return prefix
          + hosts
          + (prefix.isEmpty() && hosts.isEmpty() ? "" : ":")
          + targets
          + "/"
          + protocol;
    }
  }

  /** Leaves out what the image or either side's {@code ports} exposes anyway. */
  public static @Nullable Value exposed(Side side) {
    if (side.at("/ExposedPorts").isEmpty()) {
      return null;
    }
    Comparison comparison = side.comparison();
    Set<Port> implied = new HashSet<>(keys(comparison.defaults().at("/ExposedPorts")).toList());
    keys(comparison.desired().host("PortBindings")).forEach(implied::add);
    keys(comparison.live().host("PortBindings")).forEach(implied::add);
    return ranges(keys(side.at("/ExposedPorts")).filter(port -> !implied.contains(port)));
  }

  private static Stream<Port> keys(JsonNode ports) {
    return ports.propertyStream().map(entry -> Port.of(entry.getKey(), "", ""));
  }

  private static @Nullable Value ranges(Stream<Port> ports) {
    List<Port> sorted = ports.distinct().sorted(Port.ORDER).toList();
    List<String> ranges = new ArrayList<>();
    int first = 0;
    for (int i = 0; i < sorted.size(); i++) {
      if (i + 1 == sorted.size() || !sorted.get(i).next().equals(sorted.get(i + 1))) {
        ranges.add(sorted.get(first).through(sorted.get(i)));
        first = i + 1;
      }
    }
    return Value.listing(ranges);
  }

  private record Published() implements Slot {
    @Override
    public Map<String, Value> read(Side side) {
      return read(side, side.comparison().inventory().podman()); // it writes 0.0.0.0 for no address
    }

    Map<String, Value> read(Side side, boolean zerosMeanAny) {
      JsonNode bindings = side.host("PortBindings");
      Value ports =
          bindings.isEmpty()
              ? null
              : ranges(
                  bindings
                      .propertyStream()
                      .flatMap(e ->
                          e.getValue()
                              .valueStream()
                              .map(each -> binding(e.getKey(), each, zerosMeanAny))));
      if (side.host("PublishAllPorts").asBoolean()) {
        return Map.of(
            "", Value.of((ports == null ? "" : ports.text() + ", ") + "all exposed ports"));
      }
      return ports == null ? Map.of() : Map.of("", ports);
    }

    private static Port binding(String key, JsonNode binding, boolean zerosMeanAny) {
      String address = Json.text(binding.path("HostIp"));
      boolean any = address.isEmpty() || (address.equals("0.0.0.0") && zerosMeanAny);
      String host =
          Json.text(binding.path("HostPort"))
              .replaceFirst("^0$", "")
              .replaceFirst("^(\\d+)-\\1$", "$1");
      return Port.of(key, any ? "" : Addresses.canonical(address), host);
    }

    @Override
    public void copy(String key, Side from, ObjectNode request) {
      request
          .withObjectProperty("ExposedPorts")
          .remove(Json.stringMap(request.at("/HostConfig/PortBindings")).keySet());
      JsonField.putAt(request, "/HostConfig/PortBindings", from.host("PortBindings"));
      JsonField.putAt(request, "/HostConfig/PublishAllPorts", from.host("PublishAllPorts"));
      from.host("PortBindings")
          .fieldNames()
          .forEachRemaining(request.withObjectProperty("ExposedPorts")::putObject);
    }
  }
}
