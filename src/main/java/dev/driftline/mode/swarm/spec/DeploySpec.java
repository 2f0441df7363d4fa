package dev.driftline.mode.swarm.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.mode.compose.translate.Body;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a service's {@code deploy} section puts in its spec. */
record DeploySpec(JsonNode definition, Place place) {
  private static final Pattern RESTART =
      Pattern.compile("(always|unless-stopped|on-failure)(?::(\\d{1,9}))?");
  private static final Pattern CONSTRAINT =
      Pattern.compile("\\s*[A-Za-z_][\\w.-]+\\s*[=!]=\\s*\\S.*");
  private static final double NANO = 1e9;

  /** The parts outside the task template. */
  ObjectNode service() {
    ObjectNode spec = Json.object().set("Mode", mode());
    rollout(spec, "UpdateConfig", "update_config");
    rollout(spec, "RollbackConfig", "rollback_config");
    spec.putObject("EndpointSpec").put("Mode", oneOf("endpoint_mode", List.of("vip", "dnsrr")));
    return spec;
  }

  ObjectNode task() {
    ObjectNode task = Json.object();
    task.set(
        "Resources",
        new Body(deploy().path("resources"))
            .map("Limits", "limits", DeploySpec::resources)
            .map("Reservations", "reservations", DeploySpec::resources)
            .json());
    if (!Json.strings(deploy().at("/placement/constraints")).stream()
        .allMatch(CONSTRAINT.asMatchPredicate())) {
      throw place.fault(
          "must each read key==value or key!=value.", "deploy", "placement", "constraints");
    }
    task.set(
        "Placement",
        new Body(deploy().path("placement"))
            .copy("Constraints", "constraints")
            .each(
                "Preferences",
                "preferences",
                each ->
                    Json.object()
                        .set("Spread", new Body(each).copy("SpreadDescriptor", "spread").json()))
            .copy("MaxReplicas", "max_replicas_per_node")
            .json());
    restartPolicy().ifPresent(policy -> task.set("RestartPolicy", policy));
    return task;
  }

  private JsonNode deploy() {
    return definition.path("deploy");
  }

  private ObjectNode mode() {
    List<String> words = Arrays.stream(ServiceMode.values()).map(ServiceMode::word).toList();
    ServiceMode mode =
        ServiceMode.valueOf(oneOf("mode", words).toUpperCase(Locale.ROOT).replace('-', '_'));
    if (mode.isGlobal() && deploy().has("replicas")) {
      throw place.fault(
          "cannot be set in a global service, which has one task on each node.",
          "deploy",
          "replicas");
    }
    return mode.json(deploy().path("replicas").asInt(1));
  }

  private void rollout(ObjectNode spec, String key, String section) {
    JsonNode config = deploy().path(section);
    if (config.isObject()) {
      spec.set(
          key,
          new Body(config)
              .nanos("Delay", "delay")
              .nanos("Monitor", "monitor")
              .copy("MaxFailureRatio", "max_failure_ratio")
              .copy("Order", "order")
              .json()
              .put(
                  "FailureAction",
                  oneOf(section + "/failure_action", List.of("pause", "continue", "rollback")))
              .put("Parallelism", config.path("parallelism").asLong(1)));
    }
  }

  private Optional<ObjectNode> restartPolicy() {
    if (deploy().has("restart_policy")) {
      return Optional.of(
          new Body(deploy().path("restart_policy"))
              .nanos("Delay", "delay")
              .copy("MaxAttempts", "max_attempts")
              .nanos("Window", "window")
              .json()
              .put(
                  "Condition",
                  oneOf("restart_policy/condition", List.of("any", "on-failure", "none"))));
    }
    String restart = definition.path("restart").asText("no");
    if (restart.equals("no")) {
      return Optional.empty();
    }
    Matcher policy = RESTART.matcher(restart);
    if (!policy.matches()) {
      throw place.fault("must be no, always, unless-stopped or on-failure.", "restart");
    }
    return Optional.of(
        Json.object()
            .put("Condition", policy.group(1).equals("on-failure") ? "on-failure" : "any")
            .put("MaxAttempts", policy.group(2) == null ? 0 : Integer.parseInt(policy.group(2))));
  }

  /** The first choice is the default. */
  private String oneOf(String path, List<String> choices) {
    String value = deploy().at("/" + path).asText(choices.getFirst()).toLowerCase(Locale.ROOT);
    if (!choices.contains(value)) {
      throw place.fault(
          "must be one of " + String.join(", ", choices) + ".", ("deploy/" + path).split("/", -1));
    }
    return value;
  }

  private static JsonNode resources(JsonNode amounts) {
    return new Body(amounts)
        .map(
            "NanoCPUs",
            "cpus",
            cpus -> JsonNodeFactory.instance.numberNode(Math.round(cpus.asDouble() * NANO)))
        .number("MemoryBytes", "memory")
        .copy("Pids", "pids")
        .each(
            "GenericResources",
            "generic_resources",
            each ->
                new Body(each)
                    .map(
                        "DiscreteResourceSpec",
                        "discrete_resource_spec",
                        spec -> new Body(spec).copy("Kind", "kind").copy("Value", "value").json())
                    .json())
        .json();
  }
}
