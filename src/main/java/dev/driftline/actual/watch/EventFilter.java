package dev.driftline.actual.watch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.read.Stale;
import dev.driftline.actual.read.Stale.Part;
import dev.driftline.actual.state.DriftlineLabels;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which of one engine's events can change a verdict. */
final class EventFilter {
  private static final int REMEMBERED = 4096;
  private static final Set<String> TYPES =
      Set.of("container", "image", "network", "volume", "service", "node", "secret", "config");

  /** Reading a file out of a container raises archive-path, and mounts its volumes. */
  private static final Set<String> ONLY_LOOKS =
      Set.of(
          "archive-path",
          "attach",
          "commit",
          "copy",
          "detach",
          "export",
          "mount",
          "push",
          "resize",
          "save",
          "sync",
          "top",
          "unmount");

  private final Map<String, String> helpers = new LinkedHashMap<>();
  private final Map<String, String> health = new LinkedHashMap<>();

  boolean matters(JsonNode event) {
    String action = event.path("Action").asText();
    String id = event.at("/Actor/ID").asText();
    JsonNode attributes = event.at("/Actor/Attributes");
    if (attributes.has(DriftlineLabels.HELPER)) {
      remember(helpers, id, ""); // later events of it, such as a delete, carry no labels
    }
    if (!TYPES.contains(event.path("Type").asText())
        || action.startsWith("exec")
        || ONLY_LOOKS.contains(action)
        || helpers.containsKey(id)
        || attributes.path("name").asText().endsWith(DriftlineLabels.LOCK_SUFFIX)
        || helpers.containsKey(attributes.path("container").asText())) {
      return false;
    }
    // Podman reports every check, where Docker reports only a change and names it in the action.
    String status = event.path("HealthStatus").asText();
    return !action.equals("health_status") || !status.equals(remember(health, id, status));
  }

  /** What must be read again after an event, whether or not it is worth a read of its own. */
  static Stale touched(JsonNode event) {
    String action = event.path("Action").asText();
    if (action.startsWith("exec") || ONLY_LOOKS.contains(action)) {
      return Stale.NOTHING;
    }
    JsonNode attributes = event.at("/Actor/Attributes");
    return switch (event.path("Type").asText()) {
      case "container" -> Stale.container(event.at("/Actor/ID").asText()).and(beside(attributes));
      case "network" ->
          Stale.of(Part.NETWORKS).and(Stale.container(attributes.path("container").asText()));
      case "volume" -> Stale.of(Part.VOLUMES);
      case "image" -> Stale.of(Part.IMAGES);
      case "service", "node", "secret", "config" -> Stale.of(Part.SWARM);
      default -> Stale.NOTHING;
    };
  }

  /** A helper delivers files to other containers, and a task stands for a change in its swarm. */
  private static Stale beside(JsonNode container) {
    if (container.has(DriftlineLabels.HELPER)) {
      return Stale.of(Part.FILES);
    }
    return container.has("com.docker.swarm.task.id")
        ? Stale.of(Part.SWARM, Part.NETWORKS)
        : Stale.NOTHING;
  }

  private static @Nullable String remember(Map<String, String> memory, String id, String value) {
    if (memory.size() >= REMEMBERED) {
      memory.remove(memory.keySet().iterator().next());
    }
    return memory.put(id, value);
  }
}
