package dev.driftline.mode.compose.reverse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import dev.driftline.base.yaml.YamlWriter;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.FolderFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Some containers as a compose project. Secrets are in place, and {@code $} is not doubled. */
public final class LiveProject {
  private LiveProject() {}

  /**
   * As a file would have it. {@code pinned} holds the keys of the networks whose subnets are to be
   * written.
   */
  public static ObjectNode document(Surroundings around, Set<String> pinned) {
    Map<String, List<Container>> replicas = new TreeMap<>();
    around
        .services()
        .forEach((container, service) ->
            replicas.computeIfAbsent(service, _ -> new ArrayList<>()).add(container));
    ObjectNode project = Json.object().put("name", around.project());
    replicas.forEach((name, containers) -> {
      ObjectNode service =
          LiveService.of(
              Collections.min(containers, Comparator.comparing(Container::name)), around);
      if (containers.size() > 1) {
        service.remove("container_name");
        service.withObjectProperty("deploy").put("replicas", containers.size());
      }
      project.withObjectProperty("services").set(name, service);
    });
    new LiveResources(around, project).write(pinned);
    return project;
  }

  /** As the loader would give it. */
  static ObjectNode model(Surroundings around, Set<String> pinned, Path directory) {
    ObjectNode document = document(around, pinned);
    // A stopped container may name a network that is gone.
    for (JsonNode service : document.path("services")) {
      service
          .path("networks")
          .forEachEntry((key, _) -> {
            if (!key.equals("default") && !document.path("networks").has(key)) {
              document
                  .withObjectProperty("networks")
                  .putObject(key)
                  .put("name", around.model().path("networks").path(key).path("name").asText(key));
            }
          });
    }
    LoadRequest.Generated yaml =
        new LoadRequest.Generated(
            "the containers", YamlWriter.write(Project.escaped(document)), true);
    return ComposeLoader.load(
            new LoadRequest(
                directory,
                false,
                around.project(),
                List.of(),
                List.of(yaml),
                List.of(),
                Map.of(),
                List.of(),
                new HostPaths.Elsewhere(null, null)),
            new FolderFiles())
        .model();
  }
}
