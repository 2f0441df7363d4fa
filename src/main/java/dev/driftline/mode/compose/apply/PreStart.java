package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Json;
import dev.driftline.drift.apply.Step;
import dev.driftline.mode.compose.translate.DesiredService;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a service's {@code pre_start} hooks, each in a container with the service's volumes. */
final class PreStart {
  private static final Duration LIMIT = Duration.ofMinutes(30);

  private final SyncTarget target;

  PreStart(SyncTarget target) {
    this.target = target;
  }

  /** Once in a sync, and not for a replica that only joins others that run. */
  void before(DesiredService service, String id, Step step) {
    if (service.definition().path("pre_start").isEmpty() || target.hasStarted(service.name())) {
      return;
    }
    Container container = target.containers().inspect(id);
    boolean replaces =
        container.status().equals("created") && container.hasLabel(DriftlineLabels.REPLACES);
    if (!replaces
        && target.of(service.name()).stream()
            .anyMatch(other ->
                target.containers().find(other.id()).filter(Container::running).isPresent())) {
      return;
    }
    Helpers helpers = new Helpers(target);
    String name = container.name() + "-pre-start";
    for (JsonNode hook : service.definition().path("pre_start")) {
      helpers.with(
          name,
          () -> create(name, helpers.label(request(service, hook, container), "pre-start", LIMIT)),
          helper -> helpers.runToEnd(helper, "A pre_start hook of " + service.name(), LIMIT, step));
    }
  }

  private String create(String name, ObjectNode request) {
    Map<String, JsonNode> later = new LinkedHashMap<>();
    String id = target.containers().create(name, request, "", later);
    later.forEach((network, endpoint) -> target.containers().connect(network, id, endpoint));
    return id;
  }

  private static ObjectNode request(DesiredService service, JsonNode hook, Container container) {
    ObjectNode body = Json.object().put("Image", service.imageOf(hook));
    body.put("User", Json.text(hook.path("user")))
        .put("WorkingDir", Json.text(hook.path("working_dir")))
        .set("Cmd", hook.get("command"));
    ArrayNode environment = body.putArray("Env");
    Stream.of(service.definition(), hook)
        .flatMap(owner -> owner.path("environment").propertyStream())
        .filter(variable -> !variable.getValue().isNull())
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                variable -> variable.getValue().asText(),
                (_, own) -> own,
                TreeMap::new))
        .forEach((key, value) -> environment.add(key + "=" + value));

    ObjectNode host =
        body.putObject("HostConfig").put("Privileged", hook.path("privileged").asBoolean());
    host.put("NetworkMode", Json.text(container.hostConfig().path("NetworkMode")))
        .putArray("VolumesFrom")
        .add(container.id());
    host.putObject("LogConfig").put("Type", "json-file");
    service
        .networks()
        .forEach(
            network -> body.withObject("/NetworkingConfig/EndpointsConfig").putObject(network));
    return body;
  }
}
