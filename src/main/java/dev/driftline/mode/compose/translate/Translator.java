package dev.driftline.mode.compose.translate;

import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The one translation that both the comparison and a sync use. */
public final class Translator {
  private Translator() {}

  /** Throws an {@link InputException} for what Compose would refuse to deploy. */
  public static DesiredStack translate(Project whole, HostContext context) {
    Project project = PluginServices.leftOut(whole);
    Map<String, DesiredService> ordered = new LinkedHashMap<>();
    Set<String> visited = new HashSet<>();
    // Fixed addresses first, so that the engine gives none of them to another service.
    Comparator<String> order =
        Comparator.comparing(name ->
            project
                .service(name)
                .path("networks")
                .valueStream()
                .noneMatch(network -> network.has("ipv4_address") || network.has("ipv6_address")));
    for (String name :
        Json.stringMap(project.services()).keySet().stream().sorted().sorted(order).toList()) {
      addAfterDependencies(new ServiceSource(project, name, context), visited, ordered);
    }
    List<DesiredService> services = List.copyOf(ordered.values());
    requireDistinctNames(project, context, services);
    return new DesiredStack(
        project,
        services,
        ResourceRequests.networks(project, services),
        ResourceRequests.volumes(project, services),
        PluginServices.providers(whole));
  }

  private static void addAfterDependencies(
      ServiceSource source, Set<String> visited, Map<String, DesiredService> ordered) {
    if (visited.add(source.name())) {
      DesiredService service = ServiceTranslator.translate(source);
      for (Dependency dependency : service.dependencies()) {
        addAfterDependencies(source.sibling(dependency.service()), visited, ordered);
      }
      ordered.put(service.name(), service);
    }
  }

  private static void requireDistinctNames(
      Project project, HostContext context, List<DesiredService> services) {
    Map<String, String> users = new HashMap<>();
    for (DesiredService service : services) {
      for (String name : service.containerNames()) {
        String other = users.put(name, service.name());
        if (other != null) {
          String problem =
              other.equals(service.name())
                  ? "has several replicas, which cannot share one container_name."
                  : "uses the container name \"" + name + "\", as \"" + other + "\" does.";
          throw new ServiceSource(project, service.name(), context)
              .refusal("container_name", problem);
        }
      }
    }
  }
}
