package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.ComposeLabels;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Translates one service. */
final class ServiceTranslator {
  private ServiceTranslator() {}

  static DesiredService translate(ServiceSource source) {
    ObjectNode template = ContainerConfig.of(source);
    template.set("HostConfig", HostConfig.of(source));
    EndpointRequests.validate(source);
    return new DesiredService(
        source.name(),
        source.definition(),
        source.image(),
        source.platform(),
        MountRequests.images(source).toList(),
        source.containerNames(),
        dependencies(source),
        References.parents(source.definition()),
        inOrder(
            EndpointRequests.keys(source).stream()
                .map(key -> source.resourceName("networks", key))),
        inOrder(MountRequests.namedVolumes(source)),
        FileReference.of(source).stream().flatMap(file -> file.injected(source).stream()).toList(),
        hooks(source.get("post_start")),
        hooks(source.get("pre_stop")),
        PreDeploy.of(source),
        (number, siblings) -> request(source, template.deepCopy(), number, siblings));
  }

  private static ContainerRequest request(
      ServiceSource source, ObjectNode body, int number, Siblings siblings) {
    body.withObjectProperty("Labels").put(ComposeLabels.NUMBER, Integer.toString(number));
    body.withObjectProperty("HostConfig")
        .setAll(
            new Body(References.resolve(source.definition(), siblings))
                .copy("NetworkMode", "network_mode")
                .copy("IpcMode", "ipc")
                .copy("PidMode", "pid")
                .copy("VolumesFrom", "volumes_from")
                .json());
    EndpointRequests.addTo(body, source, number, References.links(source, number, siblings));
    return new ContainerRequest(source.containerName(number), body);
  }

  /** Leaves out an optional one whose profile is off. */
  static List<Dependency> dependencies(ServiceSource source) {
    return source
        .get("depends_on")
        .propertyStream()
        .filter(entry -> source.project().service(entry.getKey()).isObject())
        .map(entry -> dependency(entry.getKey(), entry.getValue()))
        .toList();
  }

  private static Dependency dependency(String service, JsonNode settings) {
    Dependency.Condition condition =
        switch (settings.path("condition").asText()) {
          case "service_healthy" -> Dependency.Condition.HEALTHY;
          case "service_completed_successfully" -> Dependency.Condition.COMPLETED;
          default -> Dependency.Condition.STARTED;
        };
    return new Dependency(
        service,
        condition,
        settings.path("restart").asBoolean(),
        settings.path("required").asBoolean(true));
  }

  private static List<Hook> hooks(JsonNode hooks) {
    return hooks
        .valueStream()
        .map(hook ->
            new Body(hook)
                .copy("Cmd", "command")
                .copy("User", "user")
                .copy("Privileged", "privileged")
                .copy("WorkingDir", "working_dir")
                .environment()
                .json()
                .put("AttachStdout", true)
                .put("AttachStderr", true))
        .map(Hook::new)
        .toList();
  }

  private static Set<String> inOrder(Stream<String> names) {
    return Collections.unmodifiableSet(new LinkedHashSet<>(names.toList()));
  }
}
