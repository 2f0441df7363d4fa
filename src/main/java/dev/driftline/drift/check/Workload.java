package dev.driftline.drift.check;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import java.util.List;
import java.util.stream.Stream;

/**
 * Whose a container is, whichever tool runs it. Containers of one stack are related.
 *
 * @param stack a Compose project, a swarm namespace, or the own name of what belongs to neither
 * @param service empty outside a stack
 */
public record Workload(String stack, String service) {
  /** Uncloud has no stacks: a cluster's services share one set of names. */
  public static final String UNCLOUD = "Uncloud";

  public static Workload of(Container container, Projects projects) {
    if (container.hasLabel("com.docker.swarm.task.id")) {
      return inSwarm(
          container.label(SwarmState.NAMESPACE), container.label("com.docker.swarm.service.name"));
    }
    String uncloudService = Manager.UNCLOUD.workload(container);
    if (!uncloudService.isEmpty()) {
      return new Workload(UNCLOUD, uncloudService);
    }
    return projects
        .projectOf(container)
        .map(project -> new Workload(project, container.service()))
        .orElseGet(() -> new Workload(container.name(), ""));
  }

  public static Workload of(SwarmService service) {
    return inSwarm(service.stack(), service.name());
  }

  /** Each stack once, as in {@code a, b, c and 4 more}. {@code total} counts them all. */
  public static String some(Stream<String> names, int total) {
    List<String> named = names.limit(3).toList();
    return String.join(", ", named)
        + (total > named.size() ? " and " + (total - named.size()) + " more" : "");
  }

  private static Workload inSwarm(String namespace, String service) {
    String prefix = namespace + "_";
    return namespace.isEmpty()
        ? new Workload(service, "")
        : new Workload(
            namespace, service.startsWith(prefix) ? service.substring(prefix.length()) : service);
  }

  @Override
  public String toString() {
    return service.isEmpty() ? stack : stack + "/" + service;
  }
}
