package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.StopTimeout;
import dev.driftline.base.Json;
import dev.driftline.mode.compose.check.Interrupted;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The Engine API's calls on containers. None of them removes a volume. */
final class Containers {

  private static final Duration STOP_MARGIN = Duration.ofSeconds(30);
  private static final Duration START_LIMIT = Duration.ofMinutes(5);

  private final Engine engine;
  private final Inventory host;

  Containers(Engine engine, Inventory host) {
    this.engine = engine;
    this.host = host;
  }

  Optional<Container> find(String id) {
    return engine.find(ApiPath.of("/containers/{}/json", id)).map(Container::new);
  }

  Container inspect(String id) {
    return new Container(engine.get(ApiPath.of("/containers/{}/json", id)));
  }

  /** Returns the ID. The caller connects the {@code later} endpoints, which old engines refuse. */
  String create(String name, ObjectNode body, String platform, Map<String, JsonNode> later) {
    if (!host.speaks(44)
        && body.path("NetworkingConfig").path("EndpointsConfig") instanceof ObjectNode endpoints) {
      endpoints.properties().stream()
          .skip(1)
          .forEach(endpoint -> later.put(endpoint.getKey(), endpoint.getValue()));
      endpoints.remove(later.keySet());
    }
    ApiPath path = ApiPath.of("/containers/create").with("name", name);
    return Json.text(
        engine
            .post(platform.isEmpty() ? path : path.with("platform", platform), body, START_LIMIT)
            .path("Id"));
  }

  void start(String id) {
    engine.post(ApiPath.of("/containers/{}/start", id), null, START_LIMIT);
  }

  void unpause(String id) {
    engine.post(ApiPath.of("/containers/{}/unpause", id), null);
  }

  /** With the container's own signal and grace period. */
  void stop(Container container) {
    if (container.status().equals("paused")) {
      unpause(container.id());
    }

    engine.post(
        ApiPath.of("/containers/{}/stop", container.id()),
        null,
        STOP_MARGIN.plus(StopTimeout.of(container, host.info())));
  }

  /** Stops it first. One that is gone already is no failure. */
  void remove(String id) {
    find(id).filter(Container::running).ifPresent(this::stop);
    if (find(id).isPresent()) {
      engine.delete(ApiPath.of("/containers/{}", id).with("force", "1"));
    }
  }

  void rename(String id, String name) {
    if (!inspect(id).name().equals(name)) {
      engine.post(ApiPath.of("/containers/{}/rename", id).with("name", name), null);
    }
  }

  void update(String id, JsonNode changes) {
    engine.post(ApiPath.of("/containers/{}/update", id), changes);
  }

  /** {@code policy} is as Compose writes it: {@code always}, {@code on-failure:3}. */
  void setRestart(String id, String policy) {
    update(id, Json.object().set("RestartPolicy", Interrupted.restartPolicy(policy)));
  }

  static String restartOf(Container container) {
    JsonNode policy = container.hostConfig().path("RestartPolicy");
    String name = Json.text(policy.path("Name"));
    int retries = policy.path("MaximumRetryCount").asInt();
    return name.isEmpty() ? "no" : name + (retries > 0 ? ":" + retries : "");
  }

  void connect(String network, String id, JsonNode endpoint) {
    engine.post(
        ApiPath.of("/networks/{}/connect", network),
        Json.object().put("Container", id).set("EndpointConfig", endpoint));
  }

  void disconnect(String network, String id) {
    engine.post(
        ApiPath.of("/networks/{}/disconnect", network),
        Json.object().put("Container", id).put("Force", true));
  }
}
