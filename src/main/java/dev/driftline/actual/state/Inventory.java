package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/**
 * Everything on a host that can be read without knowing the stacks.
 *
 * @param apiVersion the negotiated one, such as {@code 1.47}
 * @param info the engine's {@code /info}
 * @param local whether the engine sees this computer's files
 */
public record Inventory(
    String apiVersion,
    JsonNode info,
    boolean local,
    boolean podman,
    List<Container> containers,
    List<Network> networks,
    List<Volume> volumes,
    SwarmState swarm) {

  /** A host that manages no swarm. */
  public Inventory(
      String apiVersion,
      JsonNode info,
      boolean local,
      boolean podman,
      List<Container> containers,
      List<Network> networks,
      List<Volume> volumes) {
    this(apiVersion, info, local, podman, containers, networks, volumes, SwarmState.NONE);
  }

  public Inventory withContainers(List<Container> others) {
    return new Inventory(apiVersion, info, local, podman, others, networks, volumes, swarm);
  }

  /** Whether the API is at least {@code 1.minor}. */
  public boolean speaks(int minor) {
    return Integer.parseInt(apiVersion.substring(apiVersion.indexOf('.') + 1)) >= minor;
  }

  public Optional<Container> container(String nameOrId) {
    for (Container each : containers) {
      if (each.name().equals(nameOrId) || each.id().equals(nameOrId)) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }

  public Optional<Network> network(String nameOrId) {
    for (Network each : networks) {
      if (each.name().equals(nameOrId) || each.id().equals(nameOrId)) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }

  public Optional<Volume> volume(String name) {
    return volumes.stream().filter(each -> each.name().equals(name)).findFirst();
  }

  public Optional<Note> note(String project, String subject) {
    return Optional.ofNullable(Note.in(volumes, project).get(subject));
  }
}
