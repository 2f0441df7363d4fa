package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.desired.compose.model.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The top level of a create request: the part that an image gives defaults for. */
final class ContainerConfig {
  private ContainerConfig() {}

  static ObjectNode of(ServiceSource source) {
    ObjectNode config =
        new Body(source.definition())
            .copy("Hostname", "hostname")
            .copy("Domainname", "domainname")
            .copy("User", "user")
            .copy("Tty", "tty")
            .copy("OpenStdin", "stdin_open")
            .copy("Cmd", "command")
            .copy("Entrypoint", "entrypoint")
            .copy("WorkingDir", "working_dir")
            .copy("StopSignal", "stop_signal")
            .copy("Labels", "labels")
            .environment()
            .map("Healthcheck", "healthcheck", check -> healthcheck(source, check))
            .json()
            .put("Image", source.image())
            .put("AttachStdout", true)
            .put("AttachStderr", true);
    config.set("ExposedPorts", PortRequests.exposed(source));
    if (source.definition().has("stop_grace_period")) {
      config.put("StopTimeout", Body.duration(source.get("stop_grace_period")).toSeconds());
    }
    if (source.get("network_mode").asText().equals("disabled")) {
      config.put("NetworkDisabled", true);
    }
    if (source.get("use_api_socket").asBoolean()
        && !source.get("environment").has("DOCKER_CONFIG")) {
      config.withArrayProperty("Env").add("DOCKER_CONFIG=/run/secrets/docker");
    }
    addLabels(config.withObjectProperty("Labels"), source);
    return config;
  }

  private static ObjectNode healthcheck(ServiceSource source, JsonNode check) {
    if (check.has("start_interval") && !check.has("start_period")) {
      throw source.refusal("healthcheck", "sets start_interval, which also needs start_period.");
    }
    ObjectNode request = Body.healthcheck(check).number("Retries", "retries").json();
    if (check.path("disable").asBoolean()) {
      request.putArray("Test").add("NONE");
    }
    return request;
  }

  private static void addLabels(ObjectNode labels, ServiceSource source) {
    Project project = source.project();
    labels
        .put(ComposeLabels.PROJECT, project.name())
        .put(ComposeLabels.SERVICE, source.name())
        .put(ComposeLabels.VERSION, ResourceRequests.COMPOSE_VERSION)
        .put(ComposeLabels.ONE_OFF, "False")
        .put(ComposeLabels.WORKING_DIR, source.context().workingDir())
        .put(ComposeLabels.CONFIG_FILES, onHost(project.files(), source))
        .put(ComposeLabels.DEPENDS_ON, dependsOn(source));
    source.context().labels().forEach(labels::put);
    if (!project.envFiles().isEmpty()) {
      labels.put(ComposeLabels.ENVIRONMENT_FILE, onHost(project.envFiles(), source));
    }
  }

  private static String dependsOn(ServiceSource source) {
    return ServiceTranslator.dependencies(source).stream()
        .map(each ->
            String.join(
                ":",
                each.service(),
                source.get("depends_on").path(each.service()).path("condition").asText(),
                Boolean.toString(each.restart())))
        .collect(Collectors.joining(","));
  }

  /** Names the project's files under the working directory, where other tools look for them. */
  private static String onHost(List<Path> files, ServiceSource source) {
    Path directory = source.project().directory();
    String workingDir = source.context().workingDir();
    boolean moved = !workingDir.equals(directory.toString());
    return files.stream()
        .map(file ->
            moved && file.startsWith(directory)
                ? (workingDir.isEmpty() ? "" : workingDir + "/")
                    + directory.relativize(file).toString().replace('\\', '/')
                : file.toString())
        .collect(Collectors.joining(","));
  }
}
