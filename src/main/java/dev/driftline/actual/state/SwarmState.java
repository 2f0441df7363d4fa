package dev.driftline.actual.state;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The swarm as one of its managers sees it.
 *
 * @param error why a manager could not tell, as when it has no quorum; the lists are then empty
 */
public record SwarmState(
    @Nullable String error,
    List<SwarmNode> nodes,
    List<SwarmService> services,
    List<SwarmTask> tasks,
    List<SwarmFile> configs,
    List<SwarmFile> secrets) {

  /** What a worker has, and an engine outside any swarm. */
  public static final SwarmState NONE =
      new SwarmState(null, List.of(), List.of(), List.of(), List.of(), List.of());

  /** The label that names the stack of a service, task container, network, config or secret. */
  public static final String NAMESPACE = "com.docker.stack.namespace";

  /** The label that marks a task's container. */
  public static final String TASK = "com.docker.swarm.task.id";

  public static SwarmState unreadable(String error) {
    return new SwarmState(error, List.of(), List.of(), List.of(), List.of(), List.of());
  }

  /** Whether a manager answered. It always knows at least itself. */
  public boolean known() {
    return !nodes.isEmpty();
  }

  public Optional<SwarmNode> node(String id) {
    return nodes.stream().filter(node -> node.id().equals(id)).findFirst();
  }

  public Optional<SwarmService> service(String name) {
    return services.stream().filter(service -> service.name().equals(name)).findFirst();
  }

  /** Past and present, oldest first. */
  public List<SwarmTask> tasksOf(SwarmService service) {
    String id = service.id();
    return tasks.stream().filter(task -> task.serviceId().equals(id)).toList();
  }
}
