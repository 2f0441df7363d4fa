package dev.driftline.mode.uncloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.SourceFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Rewrites a project as the plain Compose project that gives the containers Uncloud would make, so
 * that the one catalogue of fields can compare them.
 */
final class Dialect {
  private static final Set<String> APPLIED =
      Set.of(
          "cap_add",
          "cap_drop",
          "command",
          "configs",
          "cpus",
          "devices",
          "entrypoint",
          "environment",
          "gpus",
          "healthcheck",
          "image",
          "init",
          "logging",
          "mem_limit",
          "mem_reservation",
          "pid",
          "privileged",
          "shm_size",
          "sysctls",
          "ulimits",
          "user",
          "volumes");

  /** They steer a deployment, and leave no setting on a container. */
  private static final Set<String> STEERING =
      Set.of(
          "build",
          "depends_on",
          "deploy",
          "env_file",
          "ports",
          "profiles",
          "pull_policy",
          "scale",
          "stop_grace_period");

  private Dialect() {}

  static Project asCompose(Project project, SourceFiles files) {
    ObjectNode model = project.model().deepCopy();
    model
        .putObject("networks")
        .putObject(Machine.NETWORK)
        .put("name", Machine.NETWORK)
        .put("external", true);
    model.path("services").forEach(service -> rewrite((ObjectNode) service));
    String prefix = project.name() + "_";
    for (JsonNode volume : model.path("volumes")) {
      String name = volume.path("name").asText();
      if (name.startsWith(prefix)) {
        ((ObjectNode) volume).put("name", name.substring(prefix.length()));
      }
    }
    // Uncloud reads a config's file on this computer, and copies it in.
    model
        .path("configs")
        .forEachEntry((key, config) -> {
          if (config.has("file")) {
            Path written = Path.of(((ObjectNode) config).remove("file").asText());
            byte[] content =
                files.read(
                    project
                        .provenance()
                        .localPath(List.of("configs", key, "file"))
                        .orElse(written));
            ((ObjectNode) config).put("content", new String(content, UTF_8));
          }
        });
    return project.with(model, project.provenance(), List.of());
  }

  /** The attributes of a service that have no effect under Uncloud. */
  static List<String> unapplied(JsonNode service) {
    return service
        .propertyStream()
        .filter(entry ->
            switch (entry.getKey()) {
              case "networks" ->
                  entry.getValue().size() > 1 || !entry.getValue().path("default").isNull();
              case "restart" -> !entry.getValue().asText().matches("always|unless-stopped");
              case String key ->
                  !APPLIED.contains(key) && !STEERING.contains(key) && !key.startsWith("x-");
            })
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  private static void rewrite(ObjectNode service) {
    JsonNode resources = service.at("/deploy/resources");
    service.retain(APPLIED);
    if (resources instanceof ObjectNode limits) {
      limits.withObjectProperty("limits").retain("cpus", "memory");
      service.putObject("deploy").set("resources", limits);
    }
    if (!service.path("logging").has("driver")) {
      service.remove("logging");
    }
    if (service.path("healthcheck") instanceof ObjectNode check && !check.has("start_period")) {
      check.put("start_period", "0s"); // unlike Compose, Uncloud takes start_interval without it
    }
    if (service.path("environment") instanceof ObjectNode environment) {
      environment.removeNulls();
    }
    service.put("restart", "unless-stopped").putObject("networks").putNull(Machine.NETWORK);
  }
}
