package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Lists;
import dev.driftline.desired.compose.model.Project;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Services that only Compose's plugins can run. They are neither compared nor touched. */
final class PluginServices {
  private PluginServices() {}

  /** Those that are no container at all, and that give variables to their dependants. */
  static Set<String> providers(Project project) {
    return project
        .services()
        .propertyStream()
        .filter(service -> service.getValue().has("provider"))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /** The project with them inactive, and with a note on each. */
  static Project leftOut(Project project) {
    Map<String, Project.Warning> notes = new TreeMap<>();
    project
        .services()
        .forEachEntry((name, service) ->
            Stream.of("provider", "models")
                .filter(service::has)
                .forEach(attribute ->
                    leaveOut(
                        project,
                        name,
                        attribute,
                        "it uses " + attribute + ", which only Docker Compose can run",
                        notes)));
    if (notes.isEmpty()) {
      return project;
    }
    ObjectNode model = project.model().deepCopy();
    model.withObjectProperty("services").remove(notes.keySet());
    // Whatever the other services do not use is theirs, and so no orphan.
    Set<String> resources = new HashSet<>(project.inactiveResources());
    for (String section : List.of("networks", "volumes")) {
      model.path(section).forEachEntry((key, _) -> resources.add(section + "." + key));
    }
    return new Project(
            project.name(),
            project.directory(),
            project.files(),
            project.envFiles(),
            model,
            project.inactiveServices(),
            resources,
            project.variables(),
            project.provenance(),
            Lists.concat(project.warnings(), List.copyOf(notes.values())),
            project.providers(),
            project.secretUses())
        .withInactive(notes.keySet());
  }

  /** Also leaves out the services that cannot be made without its container. */
  private static void leaveOut(
      Project project,
      String name,
      String attribute,
      String why,
      Map<String, Project.Warning> notes) {
    String message = "the service \"" + name + "\" is not compared or synced: " + why + ".";
    if (notes.putIfAbsent(name, new Project.Warning(project.origin(name, attribute), message))
        == null) {
      project
          .services()
          .forEachEntry((other, service) -> {
            if (References.parents(service).contains(name)) {
              leaveOut(
                  project,
                  other,
                  "depends_on",
                  "it is tied to the container of \"" + name + "\"",
                  notes);
            }
          });
    }
  }
}
