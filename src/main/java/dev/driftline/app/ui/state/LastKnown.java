package dev.driftline.app.ui.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import dev.driftline.base.Log;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Keeps a workspace's verdicts from one run of the window to the next. It holds what the tree's
 * rows show, and no value, message or file, so it can hold no secret. No method fails: the window
 * does as well without it.
 */
public record LastKnown(StateFolder state, Workspace workspace) {
  private static final int VERSION = 1;
  private static final Owner NOT_KEPT = new Owner("", "", false);

  /** By host. One whose address has changed is left out. */
  public Map<String, LastSeen> read() {
    Map<String, LastSeen> hosts = new HashMap<>();
    try {
      JsonNode stored = Json.parse(state.read(file()).orElse(new byte[0]));
      for (String name : workspace.hosts().keySet()) {
        JsonNode host = stored.path("hosts").path(key(name));
        if (stored.path("version").asInt() == VERSION && host.isObject()) {
          hosts.put(
              name,
              new LastSeen(
                  Instant.parse(host.path("at").asText()),
                  each(host, "stacks", stack -> stack(stack, name))));
        }
      }
      return hosts;
    } catch (IOException | DriftlineException | DateTimeException | IllegalArgumentException e) {
      Log.debug("the last known verdicts were not read: {}", e);
      return Map.of();
    }
  }

  public void write(List<HostState> hosts) {
    ObjectNode stored = Json.object().put("version", VERSION);
    for (HostState host : hosts) {
      if (host.lastSeen() instanceof LastSeen(Instant at, List<StackReport> stacks)) {
        if (stacks.stream().anyMatch(stack -> stack.details().isPreview())) {
          return; // those are not the workspace's verdicts
        }
        stored
            .withObjectProperty("hosts")
            .putObject(key(host.name()))
            .put("at", at.toString())
            .set("stacks", Json.array(stacks, LastKnown::json));
      }
    }
    try {
      state.write(file(), Json.compact(stored).getBytes(UTF_8));
    } catch (DriftlineException e) {
      Log.debug("the last known verdicts were not written: {}", e);
    }
  }

  private String file() {
    return "last-known/"
        + Hashes.sha256(String.valueOf(workspace.file())).substring(0, 32)
        + ".json";
  }

  /** A digest, as a mistyped address may hold a password. */
  private String key(String host) {
    return Hashes.sha256(host + "\0" + workspace.hosts().get(host));
  }

  private static ObjectNode json(StackReport stack) {
    ObjectNode json =
        row(stack.id().name(), stack.sync())
            .put("health", stack.health().name())
            .put("source", stack.source());
    json.set("services", Json.array(stack.services(), LastKnown::json));
    if (stack.details().isOnHost()) {
      json.path("services")
          .forEach(service -> ((ObjectNode) service).remove(List.of("image", "replicas")));
    }
    return json.set("resources", Json.array(stack.resources(), LastKnown::json));
  }

  private static StackReport stack(JsonNode json, String host) {
    return new StackReport(
        new StackId(json.path("name").asText(), host),
        json.path("source").textValue(),
        sync(json),
        health(json),
        List.of(),
        each(json, "services", LastKnown::service),
        each(json, "resources", LastKnown::resource));
  }

  private static ObjectNode json(ServiceReport service) {
    return row(service.name(), service.sync())
        .put("health", service.health().name())
        .put("image", service.desiredImage())
        .put("replicas", service.desiredReplicas())
        .set("containers", Json.array(service.containers(), LastKnown::json));
  }

  private static ServiceReport service(JsonNode json) {
    return new ServiceReport(
        json.path("name").asText(),
        sync(json),
        health(json),
        json.path("image").textValue(),
        json.path("replicas").asInt(),
        null,
        each(json, "containers", LastKnown::container),
        List.of());
  }

  private static ObjectNode json(ContainerReport container) {
    return row(container.name(), container.sync())
        .put("health", container.health().name())
        .put("status", container.status())
        .put("image", container.image());
  }

  private static ContainerReport container(JsonNode json) {
    return new ContainerReport(
        "",
        json.path("name").asText(),
        json.path("status").asText(),
        json.path("image").asText(),
        "",
        sync(json),
        health(json),
        NOT_KEPT,
        List.of());
  }

  private static ObjectNode json(ResourceReport resource) {
    return row(resource.name(), resource.sync())
        .put("type", resource.type().name())
        .put("exists", resource.owner() != null);
  }

  private static ResourceReport resource(JsonNode json) {
    return new ResourceReport(
        ResourceReport.Type.valueOf(json.path("type").asText()),
        json.path("name").asText(),
        sync(json),
        json.path("exists").asBoolean() ? NOT_KEPT : null,
        List.of());
  }

  private static ObjectNode row(String name, SyncState sync) {
    return Json.object().put("name", name).put("sync", sync.name());
  }

  private static SyncState sync(JsonNode row) {
    return SyncState.valueOf(row.path("sync").asText());
  }

  private static Health health(JsonNode row) {
    return Health.valueOf(row.path("health").asText());
  }

  private static <T> List<T> each(JsonNode parent, String key, Function<JsonNode, T> reader) {
    return parent.path(key).valueStream().map(reader).toList();
  }
}
