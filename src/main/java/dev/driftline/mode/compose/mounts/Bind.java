package dev.driftline.mode.compose.mounts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.mode.compose.translate.FileReference;
import dev.driftline.mode.compose.translate.MountNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A path of the host that a service mounts.
 *
 * @param owner the service that declares it: the same, unless it comes through {@code volumes_from}
 * @param section {@code volumes}, {@code configs} or {@code secrets}
 * @param path where the model names the host's path
 * @param local the same path in the source; null unless it was written as relative
 */
record Bind(
    String service,
    String owner,
    String section,
    List<String> path,
    String source,
    String target,
    boolean readOnly,
    @Nullable Path local) {

  static List<Bind> in(Project project) {
    List<Bind> binds = new ArrayList<>();
    project
        .services()
        .forEachEntry((service, definition) -> {
          JsonNode volumes = definition.path("volumes");
          for (int i = 0; i < volumes.size(); i++) {
            JsonNode volume = volumes.get(i);
            if (volume.path("type").asText().equals("bind")) {
              List<String> path =
                  List.of("services", service, "volumes", Integer.toString(i), "source");
              binds.add(
                  new Bind(
                      service,
                      service,
                      "volumes",
                      path,
                      volume.path("source").asText(),
                      volume.path("target").asText(),
                      volume.path("read_only").asBoolean(),
                      local(project, path)));
            }
          }
          for (FileReference file : FileReference.of(definition)) {
            List<String> path = List.of(file.section(), file.use().path("source").asText(), "file");
            JsonNode source = project.model().path(file.section()).path(path.get(1)).path("file");
            if (source.isTextual()) {
              binds.add(
                  new Bind(
                      service,
                      service,
                      file.section(),
                      path,
                      source.asText(),
                      PosixPaths.clean(file.target()),
                      true,
                      local(project, path)));
            }
          }
        });
    return binds;
  }

  /**
   * Those that a service has, of the {@code declared} ones: its own, and those of its {@code
   * volumes_from}.
   */
  static List<Bind> of(String service, List<Bind> declared, Project project) {
    Map<String, Bind> byTarget = new LinkedHashMap<>();
    for (String lender : Json.strings(project.service(service).path("volumes_from"))) {
      of(lender.split(":", 2)[0], declared, project)
          .forEach(bind ->
              byTarget.put(
                  bind.target,
                  new Bind(
                      service,
                      bind.owner,
                      bind.section,
                      bind.path,
                      bind.source,
                      bind.target,
                      bind.readOnly,
                      bind.local)));
    }
    project
        .service(service)
        .path("volumes")
        .forEach(volume -> byTarget.remove(volume.path("target").asText()));
    declared.stream()
        .filter(bind -> bind.service.equals(service))
        .forEach(bind -> byTarget.put(bind.target, bind));
    return List.copyOf(byTarget.values());
  }

  boolean isVolume() {
    return section.equals("volumes");
  }

  /** The name under which a path at or under its target is compared. */
  String field(String inContainer) {
    return section + "." + MountNames.key(section, inContainer);
  }

  Origin origin(Project project) {
    return project.origin(path);
  }

  private static @Nullable Path local(Project project, List<String> path) {
    return project.provenance().localPath(path).orElse(null);
  }
}
