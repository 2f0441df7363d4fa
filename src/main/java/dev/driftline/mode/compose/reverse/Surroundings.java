package dev.driftline.mode.compose.reverse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.LiveHost;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What lies around a container, and what a compose file calls it.
 *
 * @param model the project as its files declare it; empty when there are none yet
 * @param services the project's containers, each with its service
 */
public record Surroundings(
    LiveHost host, String project, JsonNode model, Map<Container, String> services) {
  public Inventory inventory() {
    return host.inventory();
  }

  boolean owns(Labelled resource) {
    return resource.label(ComposeLabels.PROJECT).equals(project);
  }

  String networkKey(String name) {
    return key("networks", name, inventory().network(name), ComposeLabels.NETWORK);
  }

  String volumeKey(String name) {
    return key("volumes", name, inventory().volume(name), ComposeLabels.VOLUME);
  }

  Optional<String> serviceOf(String nameOrId) {
    return inventory().container(nameOrId).map(services::get);
  }

  String containerName(String nameOrId) {
    return inventory().container(nameOrId).map(Container::name).orElse(nameOrId);
  }

  /** A namespace that is shared with another container goes by that one's service or name. */
  String namespace(String mode) {
    String parent = mode.replaceFirst("^container:", "");
    return parent.equals(mode)
        ? mode
        : serviceOf(parent)
            .map(service -> "service:" + service)
            .orElse("container:" + containerName(parent));
  }

  /** The daemon does not show what it gives every container. It shows in others having it too. */
  boolean isDaemonDefault(Predicate<JsonNode> hostConfigHasIt) {
    List<Container> all = inventory().containers();
    return all.size() > services.size() + 1
        && all.stream().map(Container::hostConfig).allMatch(hostConfigHasIt);
  }

  private String key(String section, String name, Optional<? extends Labelled> live, String label) {
    return model
        .path(section)
        .propertyStream()
        .filter(entry -> entry.getValue().path("name").asText().equals(name))
        .map(Map.Entry::getKey)
        .findFirst()
        .or(() ->
            live.filter(this::owns)
                .map(resource -> resource.label(label))
                .filter(key -> !key.isEmpty()))
        .orElse(name);
  }
}
