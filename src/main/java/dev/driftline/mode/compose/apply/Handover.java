package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Json;
import dev.driftline.drift.apply.Step;
import dev.driftline.mode.compose.check.Interrupted;
import dev.driftline.mode.compose.translate.ContainerRequest;
import java.time.Duration;

/**
 * Passes a service's DNS names from a container that runs to its replacement, for {@code order:
 * start-first}. The engine sets a container's names only when it joins a network, so each leaves
 * its networks and joins them again.
 */
final class Handover {
  /**
   * For clients that looked the old one up a moment ago. One whose packet was lost retries after a
   * second.
   */
  private static final Duration DRAIN = Duration.ofSeconds(2);

  private final SyncTarget target;
  private final Container old;
  private final String name;
  private final JsonNode endpoints;

  /**
   * Takes the names out of {@code request}, and notes the old container's in it, so that any sync
   * can give them back.
   */
  Handover(SyncTarget target, Container old, ContainerRequest request) {
    this.target = target;
    this.old = old;
    this.name = request.name();
    this.endpoints = request.body().at("/NetworkingConfig/EndpointsConfig").deepCopy();
    request
        .body()
        .at("/NetworkingConfig/EndpointsConfig")
        .forEach(endpoint -> ((ObjectNode) endpoint).remove("Aliases"));
    ObjectNode earlier = Json.object();
    old.endpoints()
        .forEachEntry((network, _) -> earlier.set(network, Attachments.settings(old, network)));
    request
        .body()
        .withObjectProperty("Labels")
        .put(DriftlineLabels.REPLACED_NETWORKS, Json.compact(named(earlier)));
  }

  /** For a moment both answer to the names. */
  void run(String id, Step step) {
    Containers containers = target.containers();
    named(endpoints).forEachEntry((network, endpoint) -> rejoin(target, id, network, endpoint));
    containers.setRestart(old.id(), "no");
    containers.rename(old.id(), Interrupted.asideName(old));
    containers.rename(id, name);
    named(old.endpoints())
        .forEachEntry((network, _) ->
            rejoin(
                target, old.id(), network, Attachments.settings(old, network).without("Aliases")));
    step.pause(DRAIN);
  }

  /** Gives the container that {@code replacement} was to replace the names that it had. */
  static void giveBack(SyncTarget target, Container replacement) {
    if (replacement.hasLabel(DriftlineLabels.REPLACED_NETWORKS)) {
      Container old = target.containers().inspect(replacement.label(DriftlineLabels.REPLACES));
      Interrupted.networksBefore(replacement)
          .forEachEntry((network, endpoint) -> {
            if (!Json.strings(old.endpoints().path(network).path("Aliases"))
                .containsAll(Json.strings(endpoint.path("Aliases")))) {
              rejoin(target, old.id(), network, endpoint);
            }
          });
    }
  }

  /**
   * One at a time, as the engine gives out the lowest free address, and each is to get its own
   * again.
   */
  private static void rejoin(SyncTarget target, String id, String network, JsonNode endpoint) {
    synchronized (target.attachments()) {
      if (target.containers().inspect(id).endpoints().has(network)) {
        target.containers().disconnect(network, id);
      }
      target.containers().connect(network, id, endpoint);
    }
  }

  private static ObjectNode named(JsonNode endpoints) {
    ObjectNode named = Json.object();
    endpoints.forEachEntry((network, endpoint) -> {
      if (!endpoint.path("Aliases").isEmpty()) {
        named.set(network, endpoint);
      }
    });
    return named;
  }
}
