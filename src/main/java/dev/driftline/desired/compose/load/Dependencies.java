package dev.driftline.desired.compose.load;

import dev.driftline.base.InputException;
import dev.driftline.base.Suggestions;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Where;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks that what services depend on exists, and that no service waits for itself. */
final class Dependencies {
  private Dependencies() {}

  static void check(Node services, Map<String, Node> inactive) {
    services.entries().forEach((name, service) -> checkDeclared(name, services, inactive));
    Set<String> cleared = new HashSet<>();
    for (String name : services.entries().keySet()) {
      checkNoCycle(name, services, cleared);
    }
  }

  private static void checkDeclared(String name, Node services, Map<String, Node> inactive) {
    Where where = Where.TOP.then("services").then(name);
    Node service = services.get(name);
    service
        .get("depends_on")
        .entries()
        .forEach((other, dependency) -> {
          if (services.has(other)) {
            return;
          }
          Node dormant = inactive.get(other);
          if (dormant == null) {
            throw where.fault(
                dependency,
                "depends on \""
                    + other
                    + "\", which is not a service."
                    + Suggestions.didYouMean(other, services.entries().keySet()));
          }
          if (dependency.get("required").value().asBoolean()
              || service.get("network_mode").text().equals(Defaults.SERVICE_PREFIX + other)) {
            throw where.fault(
                dependency,
                "depends on \""
                    + other
                    + "\", which needs the profile "
                    + dormant.get("profiles").items().getFirst().text());
          }
        });
  }

  /** Depth first, with a stack of its own, as a chain may be long. */
  private static void checkNoCycle(String start, Node services, Set<String> cleared) {
    LinkedHashMap<String, Iterator<String>> path = new LinkedHashMap<>();
    path.put(start, needs(services, start));
    while (!path.isEmpty()) {
      Map.Entry<String, Iterator<String>> last = path.lastEntry();
      if (!last.getValue().hasNext()) {
        cleared.add(last.getKey());
        path.remove(last.getKey());
        continue;
      }
      String next = last.getValue().next();
      if (path.containsKey(next)) {
        String cycle =
            path.keySet().stream()
                .dropWhile(name -> !name.equals(next))
                .collect(Collectors.joining(" -> "));
        throw new InputException(
            services.get(last.getKey()).get("depends_on").get(next).trace().origin(),
            "the dependencies form a cycle: " + cycle + " -> " + next + ".");
      }
      if (!cleared.contains(next)) {
        path.put(next, needs(services, next));
      }
    }
  }

  private static Iterator<String> needs(Node services, String name) {
    return services.get(name).get("depends_on").entries().keySet().iterator();
  }
}
