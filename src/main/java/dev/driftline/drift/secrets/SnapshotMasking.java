package dev.driftline.drift.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.Json;
import dev.driftline.base.Shown;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Masks a host's raw state, so that a snapshot can be passed around. */
public final class SnapshotMasking {
  /** Names and IDs, which tie the objects together and hold no secret. */
  private static final Set<String> IDENTIFIERS =
      Set.of(
          "Id",
          "ID",
          "Name",
          "Image",
          "RepoTags",
          "RepoDigests",
          "NetworkID",
          "NodeID",
          "ServiceID",
          "ContainerID",
          "ConfigName",
          "SecretName",
          "State",
          "DesiredState",
          "Role",
          "NetworkMode",
          "Destination",
          "Target",
          "Status",
          "Type",
          "Driver");

  /** They repeat the hostname, beside the names of the container and its service. */
  private static final Set<String> NETWORK_NAMES = Set.of("Aliases", "DNSNames");

  private static final Set<String> NAMED_VALUES =
      Set.of("Labels", "Annotations", "Options", "DriverOpts", "Config", "Sysctls");

  private static final Set<String> WORDS = Set.of("Args", "Cmd", "Command", "Entrypoint", "Test");

  /** Where a masked field's live value lies in a container's inspect output. */
  private static final Map<String, List<String>> COMMANDS =
      Map.of(
          "command", List.of("/Config/Cmd", "/Args"),
          "entrypoint", List.of("/Config/Entrypoint", "/Args"),
          "healthcheck.test", List.of("/Config/Healthcheck/Test"));

  private final Secrets secrets;
  private final SwarmMasking swarm;
  private final Map<String, Set<String>> secretFields = new HashMap<>();
  private final Set<String> withoutDesiredSide = new HashSet<>();
  private final Set<String> reported = new HashSet<>();
  private final Set<String> compared = new HashSet<>();

  /** Masking a service called "postgres" would give that password away. */
  private final Set<String> objectNames = new HashSet<>();

  /** {@code secrets} must know those of every stack on the host. */
  public SnapshotMasking(Secrets secrets) {
    this.secrets = secrets;
    this.swarm = new SwarmMasking(secrets, json -> masked("", json));
  }

  /** Takes from a masked report which live values are secret. */
  public void follow(StackReport stack) {
    swarm.follow(stack);
    for (ContainerReport container :
        stack.services().stream().flatMap(service -> service.containers().stream()).toList()) {
      reported.add(container.id());
      if (stack.sync() == SyncState.UNKNOWN) {
        withoutDesiredSide.add(container.id());
      }
      for (FieldComparison field : container.fields()) {
        compared.add(container.id());
        if (field.actual() != null
            && (field.actual().text().equals(Shown.MASK)
                || (field.isFileContent() && field.actual().isMasked()))) {
          secretFields.computeIfAbsent(container.id(), id -> new HashSet<>()).add(field.field());
          if (!field.field().startsWith("environment.")
              && !field.field().startsWith("labels.")
              && !field.isFileContent()) {
            secrets.learn(field.actual().reveal());
          }
        }
      }
    }
  }

  public LiveHost host(LiveHost host) {
    Inventory was = host.inventory();
    was.swarm().services().forEach(service -> SwarmMasking.teach(secrets, service));
    was.swarm().services().forEach(service -> objectNames.add(service.shortName()));
    was.containers()
        .forEach(each -> objectNames.addAll(List.of(each.name(), each.service(), each.shortId())));
    Inventory inventory =
        new Inventory(
            was.apiVersion(),
            masked("", was.info()),
            was.local(),
            was.podman(),
            was.containers().stream().map(this::container).toList(),
            was.networks().stream()
                .map(network -> new Network(masked("", network.json())))
                .toList(),
            was.volumes().stream().map(volume -> new Volume(masked("", volume.json()))).toList(),
            swarm.swarm(was.swarm()));
    Map<String, Image> images = new TreeMap<>();
    host.images().forEach((name, image) -> images.put(name, new Image(masked("", image.json()))));
    Map<FileKey, LiveFile> files = new LinkedHashMap<>();
    host.files().forEach((key, file) -> files.put(key, file(key, file)));
    return new LiveHost(inventory, images, files);
  }

  private Container container(Container container) {
    JsonNode json = masked("", container.json());
    Set<String> fields = secretFields.getOrDefault(container.id(), Set.of());
    // A task's desired side is its service's, which a worker does not know.
    boolean blind =
        withoutDesiredSide.contains(container.id())
            || container.hasLabel(SwarmState.TASK)
            || container.hasLabel(DriftlineLabels.HELPER);
    // A one-off container, or one of an inactive profile or a shadowed file: nobody read its file.
    boolean unread =
        container.hasLabel(ComposeLabels.PROJECT) && !reported.contains(container.id());
    if (fields.contains("hostname")) {
      hideHostname(json);
    }
    if (json.at("/Config/Env") instanceof ArrayNode environment) {
      for (int i = 0; i < environment.size(); i++) {
        String[] parts = environment.get(i).asText().split("=", 2);
        if (parts.length > 1
            && (blind
                || (unread && !parts[0].equals("NVIDIA_VISIBLE_DEVICES")) // the GPU map needs it
                || fields.contains("environment." + parts[0])
                || (!compared.contains(container.id()) && secrets.isSuspect(parts[0], parts[1]))
                || Secrets.isLabelledSecret(container, parts[0]))) {
          environment.set(i, parts[0] + "=" + Shown.MASK);
        }
      }
    }
    if ((blind || unread || !fields.isEmpty())
        && json.at("/State/Health/Log") instanceof ArrayNode checks) {
      checks.forEach(check -> ((ObjectNode) check).put("Output", Shown.MASK)); // it may echo them
    }
    if (json.at("/Config/Labels") instanceof ObjectNode labels) {
      container.labels().keySet().stream()
          .filter(key ->
              fields.contains("labels." + key)
                  || (container.hasLabel(SwarmState.TASK) && !key.startsWith("com.docker.")))
          .forEach(key -> labels.put(key, Shown.MASK));
    }
    COMMANDS.forEach((field, places) -> {
      for (String place : places) {
        if ((blind || unread || fields.contains(field))
            && json.at(place) instanceof ArrayNode words) {
          words.removeAll().add(Shown.MASK);
        }
      }
    });
    return new Container(json);
  }

  /** For a secret too short to be found in text. */
  private void hideHostname(JsonNode json) {
    String hostname = json.at("/Config/Hostname").asText();
    json.withObject("/Config").put("Hostname", Shown.MASK);
    for (JsonNode endpoint : json.at("/NetworkSettings/Networks")) {
      for (String key : NETWORK_NAMES) {
        if (endpoint.path(key) instanceof ArrayNode names && !objectNames.contains(hostname)) {
          IntStream.range(0, names.size())
              .filter(at -> names.get(at).asText().equals(hostname))
              .forEach(at -> names.set(at, Shown.MASK));
        }
      }
    }
  }

  private LiveFile file(FileKey key, LiveFile file) {
    boolean holdsSecrets =
        withoutDesiredSide.contains(key.containerId())
            || secretFields.getOrDefault(key.containerId(), Set.of()).stream()
                .anyMatch(field ->
                    field.startsWith("secrets")
                        || field.startsWith("configs")
                        || field.equals("volumes." + key.path() + FieldComparison.CONTENT));
    boolean hide =
        file instanceof LiveFile.Present present
            && (holdsSecrets
                || secrets.isSecretFile(key)
                || secrets.isInFile(key.path(), present.bytes()));
    return hide
        ? new LiveFile.Unreadable("the snapshot leaves it out, as it may hold a secret")
        : file;
  }

  private JsonNode masked(String key, JsonNode node) {
    if (node.isTextual()) {
      return IDENTIFIERS.contains(key)
              || (NETWORK_NAMES.contains(key) && objectNames.contains(node.asText()))
          ? node
          : TextNode.valueOf(
              key.equals("Env") ? variable(node.asText()) : secrets.text(node.asText()));
    }
    if (node.isArray()) {
      return WORDS.contains(key)
          ? Json.array(secrets.words(Json.strings(node)))
          : Json.array().addAll(node.valueStream().map(item -> masked(key, item)).toList());
    }
    if (!node.isObject()) {
      return node;
    }
    ObjectNode entries = Json.object();
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      String name = entry.getKey();
      JsonNode value = entry.getValue();
      if (Secrets.isBookkeeping(name)) {
        entries.set(name, value);
      } else if (NAMED_VALUES.contains(key) && value.isTextual() && !IDENTIFIERS.contains(name)) {
        entries.put(name, secrets.named(name, value.asText()));
      } else {
        entries.set(name, masked(name, value));
      }
    }
    return entries;
  }

  private String variable(String entry) {
    String[] parts = entry.split("=", 2);
    return parts.length < 2 ? entry : parts[0] + "=" + secrets.named(parts[0], parts[1]);
  }
}
