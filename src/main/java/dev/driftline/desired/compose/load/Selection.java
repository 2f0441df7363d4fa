package dev.driftline.desired.compose.load;

import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Variables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Drops the services of profiles that are off, and the resources that no service then uses. */
final class Selection {
  private Selection() {}

  /** A resource that a service names. {@code node} is where it does so. */
  record Reference(String section, String name, Node node) {}

  /** Returns the services that were dropped. */
  static Map<String, Node> dropInactiveServices(
      Node project, LoadRequest request, Variables variables) {
    List<String> requested = request.profiles();
    Set<String> profiles = new HashSet<>(requested);
    if (requested.isEmpty()) {
      for (String profile : variables.text("COMPOSE_PROFILES").split(",", -1)) {
        profiles.add(profile.strip());
      }
    }
    Map<String, Node> inactive = new LinkedHashMap<>();
    project
        .get("services")
        .entries()
        .forEach((name, service) -> {
          List<Node> own = service.get("profiles").items();
          if (!own.isEmpty()
              && !profiles.contains("*")
              && own.stream().map(Node::text).noneMatch(profiles::contains)) {
            inactive.put(name, service);
          }
        });
    // As when a service is named on Compose's command line, the rest of its profile stays off.
    Deque<String> named =
        new ArrayDeque<>(Objects.requireNonNullElse(request.deployed(), Set.of()));
    while (!named.isEmpty()) {
      Optional.ofNullable(inactive.remove(named.pop()))
          .ifPresent(service ->
              service
                  .get("depends_on")
                  .entries()
                  .forEach((name, dependency) -> {
                    if (dependency.get("required").value().asBoolean(true)) {
                      named.add(name);
                    }
                  }));
    }
    project.get("services").entries().keySet().removeAll(inactive.keySet());
    return inactive;
  }

  /** Returns those that were dropped, as {@code networks.KEY}. */
  static Set<String> dropUnusedResources(Node project) {
    Set<String> dropped = new HashSet<>();
    Set<List<String>> used = new HashSet<>();
    for (Node service : project.get("services").entries().values()) {
      for (Reference reference : references(service)) {
        used.add(List.of(reference.section(), reference.name()));
      }
    }
    for (String section : List.of("networks", "volumes", "secrets", "configs", "models")) {
      if (project.has(section)) {
        project
            .get(section)
            .entries()
            .keySet()
            .removeIf(name ->
                !used.contains(List.of(section, name)) && dropped.add(section + "." + name));
      }
    }
    return Set.copyOf(dropped);
  }

  static List<Reference> references(Node service) {
    List<Reference> references = new ArrayList<>();
    for (String section : List.of("networks", "models")) {
      service
          .get(section)
          .entries()
          .forEach((name, node) -> references.add(new Reference(section, name, node)));
    }
    for (Node mount : service.get("volumes").items()) {
      if (mount.get("type").text().equals("volume") && !mount.get("source").text().isEmpty()) {
        references.add(new Reference("volumes", mount.get("source").text(), mount));
      }
    }
    for (Node owner : List.of(service, service.get("build"))) {
      for (String section : List.of("secrets", "configs")) {
        for (Node mount : owner.get(section).items()) {
          references.add(new Reference(section, mount.get("source").text(), mount));
        }
      }
    }
    return references;
  }
}
