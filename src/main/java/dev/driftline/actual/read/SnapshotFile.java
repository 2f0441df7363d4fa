package dev.driftline.actual.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.HostDisk;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.InputException;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.base.Worded;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The stored form of recorded hosts. */
public final class SnapshotFile {
  private static final int SCHEMA = 1;

  private final Path file;

  private SnapshotFile(Path file) {
    this.file = file;
  }

  /** Writes the hosts as they are given, so secrets must be masked before. */
  public static ObjectNode toJson(List<RecordedHost> hosts) {
    ObjectNode root = Json.object().put("schema", SCHEMA);
    ArrayNode list = root.putArray("hosts");
    for (RecordedHost host : hosts) {
      ObjectNode json =
          list.addObject()
              .put("name", host.name())
              .put("address", host.address())
              .put("readAt", host.readAt().toString())
              .put("error", host.error());
      if (host.state() != null) {
        write(host.state(), json.putObject("state"));
      }
    }
    return root;
  }

  /** {@code file} is only named in errors. */
  public static List<RecordedHost> parse(byte[] bytes, Path file) {
    SnapshotFile reader = new SnapshotFile(file);
    JsonNode root;
    try {
      root = Json.parse(bytes);
    } catch (IOException e) {
      int line =
          e instanceof JsonProcessingException json && json.getLocation() != null
              ? json.getLocation().getLineNr()
              : 0;
      throw new InputException(
          new Origin(file, Math.max(0, line)),
          "This snapshot is cut short or is not JSON. Record it again with \"driftline snapshot\".");
    }
    int schema = reader.part(root, "schema", JsonNode::isInt).asInt();
    if (schema > SCHEMA) {
      throw new InputException(
          new Origin(file, 0),
          "This snapshot has schema %d, and this Driftline reads schema %d. Upgrade Driftline to read it."
              .formatted(schema, SCHEMA));
    }
    return reader.list(root, "hosts", reader::host);
  }

  private static void write(LiveHost host, ObjectNode json) {
    Inventory inventory = host.inventory();
    json.put("apiVersion", inventory.apiVersion())
        .put("local", inventory.local())
        .put("podman", inventory.podman())
        .set("info", inventory.info());
    json.set("containers", Json.array(inventory.containers(), Container::json));
    json.set("networks", Json.array(inventory.networks(), Network::json));
    json.set("volumes", Json.array(inventory.volumes(), Volume::json));
    if (!inventory.swarm().equals(SwarmState.NONE)) {
      json.set("swarm", SwarmReader.toJson(inventory.swarm()));
    }
    ObjectNode images = json.putObject("images");
    new TreeMap<>(host.images()).forEach((name, image) -> images.set(name, image.json()));
    ArrayNode files = json.putArray("files");
    host.files().keySet().stream()
        .sorted(Comparator.comparing(FileKey::containerId).thenComparing(FileKey::path))
        .forEach(key ->
            files.add(
                write(host.file(key)).put("container", key.containerId()).put("path", key.path())));
    ArrayNode paths = json.putArray("paths");
    new TreeMap<>(host.disk().paths())
        .forEach((path, file) ->
            paths
                .addObject()
                .put("path", path)
                .put("type", file.type().word())
                .put("modified", file.modified().toString())
                .put("changed", file.changed().toString())
                .put("born", file.born().toString()));
    ArrayNode mounts = json.putArray("mounts");
    host.disk().mounts().entrySet().stream()
        .sorted(Comparator.comparing(mount -> mount.getKey().toString()))
        .forEach(mount ->
            mounts
                .addObject()
                .put("container", mount.getKey().containerId())
                .put("path", mount.getKey().path())
                .put("state", mount.getValue().word()));
  }

  private static ObjectNode write(LiveFile file) {
    return switch (file) {
      case LiveFile.Present(String bytes, int mode, long uid, long gid, Instant modified) ->
          Json.object()
              .put("state", "present")
              .put("bytes", bytes)
              .put("mode", mode)
              .put("uid", uid)
              .put("gid", gid)
              .put("modified", modified.toString());
      case LiveFile.Absent _ -> Json.object().put("state", "absent");
      case LiveFile.Unreadable(String reason) ->
          Json.object().put("state", "unreadable").put("reason", reason);
    };
  }

  private RecordedHost host(JsonNode json) {
    boolean read = json.hasNonNull("state");
    return new RecordedHost(
        text(json, "name"),
        text(json, "address"),
        Timestamps.read(part(json, "readAt", JsonNode::isTextual)),
        read && !json.hasNonNull("error") ? null : text(json, "error"),
        read ? state(part(json, "state", JsonNode::isObject)) : null);
  }

  private LiveHost state(JsonNode json) {
    Inventory inventory =
        new Inventory(
            part(json, "apiVersion", version -> version.asText().matches("1\\.\\d{1,4}")).asText(),
            part(json, "info", JsonNode::isObject),
            json.path("local").asBoolean(),
            json.path("podman").asBoolean(),
            list(json, "containers", Container::new),
            list(json, "networks", Network::new),
            list(json, "volumes", Volume::new),
            SwarmReader.fromJson(json.path("swarm")));
    Map<String, Image> images = new TreeMap<>();
    part(json, "images", JsonNode::isObject)
        .forEachEntry((name, image) -> images.put(name, new Image(image)));
    Map<FileKey, LiveFile> files = new HashMap<>();
    list(json, "files", each -> each)
        .forEach(each ->
            files.put(new FileKey(text(each, "container"), text(each, "path")), liveFile(each)));
    return new LiveHost(inventory, images, files, disk(json));
  }

  /** Both lists are optional. */
  private HostDisk disk(JsonNode json) {
    HostDisk disk = new HostDisk(new HashMap<>(), new HashMap<>());
    json.path("paths")
        .forEach(each ->
            disk.paths()
                .put(
                    text(each, "path"),
                    new HostFile(
                        word(each, "type", HostFile.Type.values()),
                        "it is not in the snapshot",
                        0,
                        0,
                        0,
                        Timestamps.read(each.path("modified")),
                        Timestamps.read(each.path("changed")),
                        Timestamps.read(each.path("born")),
                        null)));
    json.path("mounts")
        .forEach(each ->
            disk.mounts()
                .put(
                    new FileKey(text(each, "container"), text(each, "path")),
                    word(each, "state", HostDisk.Mounted.values())));
    return disk;
  }

  private <T extends Worded> T word(JsonNode parent, String key, T[] choices) {
    List<String> words = Stream.of(choices).map(Worded::word).toList();
    return choices[
        words.indexOf(part(parent, key, word -> words.contains(word.asText())).asText())];
  }

  private LiveFile liveFile(JsonNode json) {
    return switch (text(json, "state")) {
      case "present" ->
          new LiveFile.Present(
              text(json, "bytes"),
              json.path("mode").asInt(),
              json.path("uid").asLong(),
              json.path("gid").asLong(),
              Timestamps.read(json.path("modified")));
      case "absent" -> new LiveFile.Absent();
      default -> new LiveFile.Unreadable(text(json, "reason"));
    };
  }

  private <T> List<T> list(JsonNode parent, String key, Function<JsonNode, T> reader) {
    return part(
            parent, key, list -> list.isArray() && list.valueStream().allMatch(JsonNode::isObject))
        .valueStream()
        .map(reader)
        .toList();
  }

  private String text(JsonNode parent, String key) {
    return part(parent, key, JsonNode::isTextual).asText();
  }

  private JsonNode part(JsonNode parent, String key, Predicate<JsonNode> wellFormed) {
    if (!wellFormed.test(parent.path(key))) {
      throw new InputException(
          new Origin(file, 0),
          "This is not a snapshot, or it is damaged: \"%s\" is missing or wrong. Record one with \"driftline snapshot\"."
              .formatted(key));
    }
    return parent.path(key);
  }
}
