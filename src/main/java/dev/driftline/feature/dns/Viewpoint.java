package dev.driftline.feature.dns;

import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import dev.driftline.drift.survey.NameRow;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names as one container should see them. */
public final class Viewpoint {
  private final String host;
  private final List<Zone> zones;
  private final Map<String, NameRow> internal = new LinkedHashMap<>();
  private final Map<String, String> links = new HashMap<>();

  /** {@code internal} are the names of the Uncloud cluster that it belongs to, if any. */
  public Viewpoint(NameTable table, String host, Container container, List<NameRow> internal) {
    this.host = host;
    this.zones = table.zonesOf(host, container);
    internal.forEach(row -> this.internal.put(row.name(), row));
    container
        .endpoints()
        .forEach(endpoint ->
            Json.strings(endpoint.path("Links"))
                .forEach(link -> {
                  String[] parts = ExpectedName.key(link).split(":", 2);
                  links.put(parts[parts.length - 1], parts[0]);
                }));
  }

  /** Every name that it should resolve. */
  public List<String> names() {
    Stream<NameRow> rows =
        Stream.concat(
            internal.values().stream(),
            zones.stream().flatMap(zone -> zone.report().names().stream()));
    return rows.filter(row -> row.state() != NameRow.State.IDLE)
        .map(NameRow::name)
        .distinct()
        .toList();
  }

  /**
   * {@code spellings} are the name with each search domain, in the order in which they are tried.
   */
  Expectation expect(List<String> spellings) {
    boolean certain = zones.stream().allMatch(Zone::complete);
    boolean promised = false;
    for (String spelling : spellings) {
      List<List<String>> choices = embedded(spelling);
      if (!choices.isEmpty()) {
        return new Expectation(choices, Set.of(), certain);
      }
      NameRow row = internal.get(spelling);
      if (row != null) {
        return internal(row);
      }
      promised |= zones.stream().anyMatch(zone -> zone.expects(spelling));
    }
    return new Expectation(promised ? List.of(List.of()) : List.of(), Set.of(), certain);
  }

  private Expectation internal(NameRow row) {
    List<String> addresses =
        row.seenFrom(host).stream().flatMap(holder -> holder.addresses().stream()).toList();
    Set<String> near =
        row.holders().stream()
            .filter(holder -> row.type() == NameRow.Type.NEAREST && holder.host().equals(host))
            .flatMap(holder -> holder.addresses().stream())
            .collect(Collectors.toSet());
    return new Expectation(List.of(addresses), near, row.state() != NameRow.State.UNKNOWN);
  }

  /** The whole name on any network comes before {@code name.network}. */
  private List<List<String>> embedded(String name) {
    List<List<String>> plain = answers(zone -> zone.addresses(links.getOrDefault(name, name)));
    return !plain.isEmpty()
        ? plain
        : answers(zone -> {
          String suffix = "." + ExpectedName.key(zone.name());
          return name.endsWith(suffix)
              ? zone.addresses(name.substring(0, name.length() - suffix.length()))
              : List.of();
        });
  }

  private List<List<String>> answers(Function<Zone, List<String>> lookUp) {
    return zones.stream().map(lookUp).filter(addresses -> !addresses.isEmpty()).toList();
  }
}
