package dev.driftline.mode.swarm.placement;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.SwarmNode;
import dev.driftline.base.Json;
import dev.driftline.drift.report.swarm.PlacementReport.Candidate;
import dev.driftline.drift.report.swarm.PlacementReport.Check;
import dev.driftline.drift.report.swarm.PlacementReport.Filter;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The scheduler's filters, for one more task of one service. */
final class Filters {
  private record Plugin(String type, String name) {}

  private final JsonNode spec;
  private final Tenant task;
  private final List<Constraint> constraints;
  private final Set<Plugin> plugins = new LinkedHashSet<>();

  /** {@code networkDrivers} is by the name or ID under which the spec refers to a network. */
  Filters(JsonNode spec, Map<String, String> networkDrivers) {
    this.spec = spec;
    this.task = Tenant.of(spec);
    this.constraints = Constraint.of(spec);
    spec.at(SpecPaths.MOUNTS)
        .forEach(mount ->
            need("Volume", Json.text(mount.at("/VolumeOptions/DriverConfig/Name")), "local"));
    spec.at(SpecPaths.NETWORKS)
        .forEach(each ->
            need("Network", networkDrivers.getOrDefault(each.path("Target").asText(), ""), ""));
    need("Log", Json.text(spec.at(SpecPaths.TASK + "/LogDriver/Name")), "none");
  }

  Candidate check(SwarmNode node, List<Tenant> tenants) {
    return new Candidate(
        node.name(),
        List.of(
            readiness(node),
            all(Filter.RESOURCES, task.reserved().keySet(), name -> resource(name, node, tenants)),
            all(Filter.PLUGINS, plugins, plugin -> plugin(plugin, node)),
            all(
                Filter.CONSTRAINTS,
                constraints,
                each -> new Check(Filter.CONSTRAINTS, each.admits(node), each.explain(node))),
            platform(node),
            all(Filter.HOST_PORTS, task.ports(), port -> port(port, tenants)),
            replicas(tenants)));
  }

  /** Whether a global service makes a task for the node, placeable or not. */
  boolean calledFor(SwarmNode node) {
    return readiness(node).passed() && constraints.stream().allMatch(each -> each.admits(node));
  }

  private void need(String type, String name, String builtIn) {
    if (!name.isEmpty() && !name.equals(builtIn)) {
      plugins.add(new Plugin(type, name));
    }
  }

  /** A failed check words only what failed. */
  private static <T> Check all(Filter filter, Collection<T> demands, Function<T, Check> check) {
    List<Check> checks = demands.stream().map(check).toList();
    boolean passed = checks.stream().allMatch(Check::passed);
    return new Check(
        filter,
        passed,
        checks.stream()
            .filter(each -> each.passed() == passed)
            .map(Check::detail)
            .collect(Collectors.joining("; ")));
  }

  private static Check readiness(SwarmNode node) {
    String found = node.ready() ? "set to " + node.availability() : node.state();
    return new Check(
        Filter.READINESS,
        node.ready() && node.availability().equals("active"),
        "wants a ready, active node, node is " + found);
  }

  private Check resource(String name, SwarmNode node, List<Tenant> tenants) {
    long wanted = task.reserved().getOrDefault(name, 0L);
    long total = Resources.read(node.description().path("Resources")).getOrDefault(name, 0L);
    long free = Math.max(0, total - Tenant.reserved(tenants, name));
    String offer =
        total == 0
            ? "none"
            : Resources.amount(name, free) + " of " + Resources.amount(name, total) + " unreserved";
    return new Check(
        Filter.RESOURCES,
        wanted <= free,
        "wants " + Resources.amount(name, wanted) + " " + name + ", node has " + offer);
  }

  private static Check plugin(Plugin wanted, SwarmNode node) {
    String wants = "wants " + wanted.type().toLowerCase(Locale.ROOT) + " plugin " + wanted.name();
    JsonNode engine = node.description().path("Engine");
    if (engine.isEmpty()) { // the API turns an absent description into an empty one
      return new Check(
          Filter.PLUGINS, true, wants + ", node describes no engine, so Swarm lets it pass");
    }
    List<String> offered =
        engine
            .path("Plugins")
            .valueStream()
            .filter(each -> each.path("Type").asText().equals(wanted.type()))
            .map(each -> each.path("Name").asText())
            .toList();
    if (offered.contains(wanted.name()) || offered.contains(wanted.name() + ":latest")) {
      return new Check(Filter.PLUGINS, true, wants + ", node has it");
    }
    // Old engines list no log drivers at all.
    return new Check(
        Filter.PLUGINS,
        offered.isEmpty() && wanted.type().equals("Log"),
        wants + ", node lists " + (offered.isEmpty() ? "none" : String.join(", ", offered)));
  }

  private Check platform(SwarmNode node) {
    JsonNode wanted = spec.at(SpecPaths.PLACEMENT + "/Platforms");
    if (wanted.isEmpty()) {
      return new Check(Filter.PLATFORM, true, "");
    }
    JsonNode offered = node.description().path("Platform");
    boolean passed =
        !offered.isEmpty()
            && wanted
                .valueStream()
                .anyMatch(
                    each -> serves(offered, each, "OS") && serves(offered, each, "Architecture"));
    String wants =
        wanted
            .valueStream()
            .map(Filters::platformName)
            .distinct()
            .collect(Collectors.joining(" or "));
    return new Check(
        Filter.PLATFORM,
        passed,
        "wants "
            + wants
            + ", node reports "
            + (offered.isEmpty() ? "no platform" : platformName(offered)));
  }

  private static boolean serves(JsonNode offered, JsonNode wanted, String part) {
    UnaryOperator<String> usual =
        name -> name.replace("x86_64", "amd64").replace("aarch64", "arm64");
    String value = Json.text(wanted.path(part));
    return value.isEmpty() || usual.apply(value).equals(usual.apply(Json.text(offered.path(part))));
  }

  static String platformName(JsonNode platform) {
    return Stream.of("OS", "Architecture")
        .map(part -> Json.text(platform.path(part)))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("/"));
  }

  private static Check port(String port, List<Tenant> tenants) {
    Optional<Tenant> holder =
        tenants.stream().filter(tenant -> tenant.ports().contains(port)).findFirst();
    return new Check(
        Filter.HOST_PORTS,
        holder.isEmpty(),
        "wants host port "
            + port
            + ", "
            + holder.map(tenant -> tenant.name() + " holds it").orElse("no task holds it"));
  }

  private Check replicas(List<Tenant> tenants) {
    long most = spec.at(SpecPaths.PLACEMENT + "/MaxReplicas").asLong();
    if (most == 0) {
      return new Check(Filter.REPLICAS_PER_NODE, true, "");
    }
    long there =
        tenants.stream()
            .filter(tenant -> !tenant.leaving() && tenant.service().equals(task.service()))
            .count();
    return new Check(
        Filter.REPLICAS_PER_NODE,
        there < most,
        "wants at most " + most + " on a node, node has " + there);
  }
}
