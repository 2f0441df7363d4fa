package dev.driftline.drift.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Slashes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A host's containers, sorted into Compose projects. */
public final class Projects {
  private static final String PODMAN_HASH = "io.podman.compose.config-hash";

  private final LiveHost host;
  private final Map<String, List<Container>> members = new TreeMap<>();
  private final Map<String, List<Container>> helpers = new TreeMap<>();
  private final List<Container> strangers = new ArrayList<>();

  private final List<Map.Entry<Container, Manager>> managers;

  public Projects(LiveHost host) {
    this.managers =
        host.inventory().containers().stream()
            .filter(container -> !container.mounts().isEmpty())
            .flatMap(container ->
                Manager.runningAs(container).map(manager -> Map.entry(container, manager)).stream())
            .toList();
    this.host = host;
    for (Container container : host.inventory().containers()) {
      if (container.hasLabel(DriftlineLabels.HELPER)) {
        helpers
            .computeIfAbsent(container.label(DriftlineLabels.SERVES), _ -> new ArrayList<>())
            .add(container);
        continue;
      }
      Optional<String> project = projectOf(container);
      if (project.isEmpty()) {
        strangers.add(container);
      } else if (!container.label(ComposeLabels.ONE_OFF).equalsIgnoreCase("true")) {
        members.computeIfAbsent(project.get(), name -> new ArrayList<>()).add(container);
      }
    }
  }

  /** The running containers of tools that deploy compose projects. */
  List<Map.Entry<Container, Manager>> managers() {
    return managers;
  }

  public Set<String> names() {
    return members.keySet();
  }

  /** The project's containers, one-offs apart. */
  public List<Container> members(String project) {
    return members.getOrDefault(project, List.of());
  }

  /**
   * What tells where the project was deployed from: its containers, or else the note that {@code
   * down} left.
   */
  public List<? extends Labelled> deployed(String project) {
    return members(project).isEmpty()
        ? host.inventory().volume(placeNote(project)).stream().toList()
        : members(project);
  }

  /**
   * The name of the empty volume that holds a removed project's {@link ComposeLabels#PLACE} labels.
   */
  public static String placeNote(String project) {
    return project + "-driftline-kept-place";
  }

  /** Those with containers, and those that {@code down} has left a note of. */
  public Set<String> everDeployed() {
    Set<String> names = new TreeSet<>(members.keySet());
    String suffix = placeNote("");
    host.inventory().volumes().stream()
        .map(Labelled::name)
        .filter(name -> name.endsWith(suffix))
        .forEach(name -> names.add(name.substring(0, name.length() - suffix.length())));
    return names;
  }

  /**
   * Where the host has a path that a label names. A manager names paths as its container sees them.
   */
  public String onHost(String path) {
    return managers.stream()
        .flatMap(manager -> manager.getKey().mounts().valueStream())
        .filter(mount -> Slashes.within(path, mount.path("Destination").asText()))
        .max(Comparator.comparingInt(mount -> mount.path("Destination").asText().length()))
        .map(mount ->
            mount.path("Source").asText()
                + "/"
                + path.substring(mount.path("Destination").asText().length()))
        .orElse(path);
  }

  /** What a sync of the project made for its own use, the lock apart. */
  public List<Container> helpers(String project) {
    return helpers.getOrDefault(project, List.of());
  }

  /** Containers of no project. */
  public List<Container> strangers() {
    return strangers;
  }

  /** Images that Compose built carry a project label too, so only a hash proves membership. */
  public Optional<String> projectOf(Container container) {
    boolean hashed =
        hasOwnLabel(container, ComposeLabels.CONFIG_HASH) || hasOwnLabel(container, PODMAN_HASH);
    return Optional.of(container.label(ComposeLabels.PROJECT))
        .filter(name -> hashed && !name.isEmpty());
  }

  /** Whether the container has the label, and not just because its image does. */
  boolean hasOwnLabel(Container container, String key) {
    JsonNode own = container.labelsNode().path(key);
    return !own.isMissingNode()
        && host.imageOf(container)
            .filter(image -> image.config().path("Labels").path(key).equals(own))
            .isEmpty();
  }
}
