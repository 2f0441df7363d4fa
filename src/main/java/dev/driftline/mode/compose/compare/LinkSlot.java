package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Value;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Links, to the stack's services or else to other containers. A link to a service is one item
 * however many replicas it has.
 */
record LinkSlot(boolean external) implements Slot {
  @Override
  public Map<String, Value> read(Side side) {
    if (side.host("Links").isEmpty() && !hasEndpointLinks(side)) {
      return Map.of();
    }
    Value links =
        Value.unordered(links(side).flatMap(link -> spell(side.comparison(), link).stream()));
    return links == null ? Map.of() : Map.of("", links);
  }

  @Override
  public void copy(String key, Side from, ObjectNode request) {
    Comparison comparison = from.comparison();
    Stream<String> others =
        links(new Side(comparison, request)).filter(link -> !isOurs(comparison, link));
    List<String> all =
        Stream.concat(others, links(from).filter(link -> isOurs(comparison, link))).toList();
    request.withObjectProperty("HostConfig").set("Links", Json.array(all));
    for (JsonNode endpoint : request.at(Endpoints.PLACE)) {
      ((ObjectNode) endpoint).set("Links", Json.array(all));
    }
  }

  /**
   * As {@code container:alias}. The default bridge keeps them as paths, other networks per
   * endpoint.
   */
  private static Stream<String> links(Side side) {
    return Stream.concat(
            Stream.of(side.host("Links")),
            side.at(Endpoints.PLACE).valueStream().map(endpoint -> endpoint.path("Links")))
        .flatMap(links -> Json.strings(links).stream())
        .map(link -> link.replaceFirst("^/", "").replaceFirst(":/.*/", ":"))
        .map(link -> link.contains(":") ? link : link + ":" + link)
        .distinct();
  }

  private static boolean hasEndpointLinks(Side side) {
    for (JsonNode endpoint : side.at(Endpoints.PLACE)) {
      if (!endpoint.path("Links").isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private boolean isOurs(Comparison comparison, String link) {
    return serviceOf(comparison, link.split(":", 2)[0]).isEmpty() == external;
  }

  private Optional<String> spell(Comparison comparison, String link) {
    String[] parts = link.split(":", 2);
    String target = serviceOf(comparison, parts[0]).orElse(parts[0]);
    String numbered =
        "("
            + Pattern.quote(comparison.stack().project().name())
            + "[-_])?"
            + Pattern.quote(target)
            + "[-_]\\d+";
    if (!isOurs(comparison, link)
        || (!external
            && (parts[1].matches(numbered)
                || (parts[1].equals(parts[0]) && !parts[1].equals(target))))) {
      return Optional.empty();
    }
    return Optional.of(parts[1].equals(target) ? target : target + ":" + parts[1]);
  }

  private static Optional<String> serviceOf(Comparison comparison, String container) {
    String project = Pattern.quote(comparison.stack().project().name());
    return comparison.stack().services().stream()
        .filter(service ->
            service.containerNames().contains(container)
                || container.matches(project + "[-_]" + Pattern.quote(service.name()) + "[-_]\\d+")
                || comparison.siblings().of(service.name()).stream()
                    .anyMatch(c -> c.name().equals(container)))
        .map(DesiredService::name)
        .findFirst();
  }
}
