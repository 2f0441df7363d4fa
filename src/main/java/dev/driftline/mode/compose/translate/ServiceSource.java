package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.InputException;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import java.util.List;
import java.util.stream.IntStream;

/** A service of a project, on its way to a host. */
record ServiceSource(Project project, String name, HostContext context) {
  JsonNode definition() {
    return project.service(name);
  }

  JsonNode get(String attribute) {
    return definition().path(attribute);
  }

  ServiceSource sibling(String service) {
    return new ServiceSource(project, service, context);
  }

  /** The host's name for a top-level network or volume. */
  String resourceName(String section, String key) {
    return project.model().path(section).path(key).path("name").asText(key);
  }

  String image() {
    return get("image").asText(project.name() + "-" + name);
  }

  String platform() {
    String platform = get("platform").asText(context.defaultPlatform());
    List<String> built = Json.strings(get("build").path("platforms"));
    if (!platform.isEmpty() && !built.isEmpty() && !built.contains(platform)) {
      throw refusal(
          "build",
          "does not list " + HostContext.DEFAULT_PLATFORM + "'s value under build.platforms.");
    }
    return platform;
  }

  String containerName(int number) {
    return get("container_name").asText(project.name() + "-" + name + "-" + number);
  }

  List<String> containerNames() {
    int replicas = get("scale").asInt(get("deploy").path("replicas").asInt(1));
    return IntStream.rangeClosed(1, replicas).mapToObj(this::containerName).toList();
  }

  boolean speaks(int minor) {
    return context.inventory().speaks(minor);
  }

  void requireApi(int minor, String release, String attribute, String feature) {
    if (!speaks(minor)) {
      String lack =
          context.inventory().podman()
              ? "Podman's Docker API lacks."
              : "needs Docker Engine " + release + " or later.";
      throw refusal(attribute, "uses " + feature + ", which " + lack);
    }
  }

  /** {@code problem} continues a sentence that starts with the service's name. */
  InputException refusal(String attribute, String problem) {
    return new InputException(
        project.origin(name, attribute), "The service \"" + name + "\" " + problem);
  }
}
