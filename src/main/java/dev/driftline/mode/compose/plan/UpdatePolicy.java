package dev.driftline.mode.compose.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.syntax.Durations;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.mode.compose.backup.DataMount;
import dev.driftline.mode.compose.backup.DataPlaces;
import dev.driftline.mode.compose.check.FixedAddress;
import dev.driftline.mode.compose.check.Namespaces;
import dev.driftline.mode.compose.check.Replica;
import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.translate.ContainerRequest;
import dev.driftline.mode.compose.translate.DesiredService;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A service's {@code deploy.update_config}, which Compose itself heeds only in a swarm. */
public record UpdatePolicy(int parallelism, Duration delay, boolean startFirst) {
  public static UpdatePolicy of(DesiredService service) {
    JsonNode config = service.definition().at("/deploy/update_config");
    int parallelism = config.path("parallelism").asInt(1);
    JsonNode delay = config.path("delay");
    return new UpdatePolicy(
        parallelism <= 0 ? Integer.MAX_VALUE : parallelism,
        Duration.ofNanos(
            Math.max(0, delay.isTextual() ? Durations.parse(delay.asText()) : delay.asLong())),
        config.path("order").asText().equals("start-first"));
  }

  /** Why the new container cannot run beside {@code old}. */
  static Optional<String> clash(
      ServiceAssessment assessed, Replica replica, StackAssessment stack) {
    DesiredService service = assessed.service();
    Container old = replica.container();
    ContainerRequest request = service.requests().create(replica.number(), stack.members());
    JsonNode endpoints = request.body().at("/NetworkingConfig/EndpointsConfig");
    DataPlaces places = new DataPlaces(stack.context().host());
    Map<String, Boolean> reasons = new LinkedHashMap<>();
    reasons.put("it is a job", assessed.lifetime() == Lifetime.JOB);
    reasons.put(
        "it publishes a host port",
        request.body().at("/HostConfig/PortBindings").findValuesAsText("HostPort").stream()
            .anyMatch(port -> !port.matches("0?")));
    reasons.put(
        "it has a fixed address", !FixedAddress.in(endpoints).isEmpty() || service.choosesMac());
    DataMount.wanted(stack, service, replica.number(), old).stream()
        .filter(mount -> places.isData(mount.source()))
        .findFirst()
        .ifPresent(mount -> reasons.put("both would write to " + mount.target(), true));
    reasons.put(
        "it shares a namespace",
        Stream.of("NetworkMode", "IpcMode", "PidMode")
                .anyMatch(mode ->
                    request
                        .body()
                        .path("HostConfig")
                        .path(mode)
                        .asText()
                        .matches("host|container:.*"))
            || !service.parents().isEmpty()
            || stack.services().stream()
                .anyMatch(other -> other.service().parents().contains(service.name()))
            || stack.context().inventory().containers().stream()
                .anyMatch(other -> Namespaces.sharedField(other, old).isPresent()));
    reasons.put("it has a device", !service.definition().path("devices").isEmpty());
    // The engine answers to a container's host name from its start.
    reasons.put(
        "its hostname is one of its DNS names",
        endpoints.findValues("Aliases").stream()
            .anyMatch(
                names -> Json.strings(names).contains(request.body().path("Hostname").asText())));
    return reasons.entrySet().stream()
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
