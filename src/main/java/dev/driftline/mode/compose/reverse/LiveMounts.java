package dev.driftline.mode.compose.reverse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A container's mounts. Anonymous volumes stay anonymous: a replacement is handed them. */
final class LiveMounts {
  private static final String ANONYMOUS = "[0-9a-f]{64}";
  private static final Map<String, String> RECURSION =
      Map.of(
          "NonRecursive",
          "disabled",
          "ReadOnlyNonRecursive",
          "writable",
          "ReadOnlyForceRecursive",
          "readonly");

  private LiveMounts() {}

  static void write(Container container, JsonNode image, Surroundings around, ObjectNode service) {
    JsonNode config = container.hostConfig();
    ArrayNode volumes = Json.array();
    Json.strings(config.path("Binds")).forEach(bind -> volumes.add(shortForm(bind, around)));
    config.path("Mounts").forEach(mount -> volumes.add(longForm(mount, around)));
    Set<String> taken = volumes.valueStream().map(MountTargets::of).collect(Collectors.toSet());
    container
        .config()
        .path("Volumes")
        .propertyStream()
        .map(Map.Entry::getKey)
        .filter(target -> !taken.contains(target) && !config.path("Tmpfs").has(target))
        .forEach(volumes::add);
    volumes.removeIf(volume -> volume.isTextual() && image.path("Volumes").has(volume.asText()));
    new Attributes(config, service)
        .put("volumes", volumes)
        .map(
            "tmpfs",
            "Tmpfs",
            all ->
                Json.array(
                    all.propertyStream()
                        .map(each ->
                            (each.getKey() + ":" + each.getValue().asText()).replaceFirst(":$", ""))
                        .toList()))
        .each("volumes_from", "VolumesFrom", entry -> new TextNode(parent(entry.asText(), around)))
        .copy("read_only", "ReadonlyRootfs")
        .copy("storage_opt", "StorageOpt");
  }

  private static String parent(String entry, Surroundings around) {
    String name = entry.split(":", 2)[0];
    return around.serviceOf(name).orElse("container:" + around.containerName(name))
        + entry.substring(name.length());
  }

  private static String shortForm(String bind, Surroundings around) {
    String source = bind.split(":", 2)[0];
    String rest =
        bind.substring(source.length()).replaceFirst(":rw$", "").replaceFirst(":rw,", ":");
    if (source.matches(ANONYMOUS) && rest.lastIndexOf(':') == 0) {
      return rest.substring(1);
    }
    return (source.startsWith("/") ? source : around.volumeKey(source)) + rest;
  }

  private static JsonNode longForm(JsonNode live, Surroundings around) {
    String type = live.path("Type").asText();
    String source = Json.text(live.path("Source"));
    if (type.equals("volume")) {
      source = source.isEmpty() || source.matches(ANONYMOUS) ? "" : around.volumeKey(source);
    }
    Attributes mount =
        new Attributes(live)
            .copy("type", "Type")
            .put("source", new TextNode(source))
            .copy("target", "Target")
            .copy("read_only", "ReadOnly")
            .map(
                "volume",
                "VolumeOptions",
                options ->
                    new Attributes(options)
                        .copy("nocopy", "NoCopy")
                        .copy("subpath", "Subpath")
                        .json())
            .map(
                "image",
                "ImageOptions",
                options -> new Attributes(options).copy("subpath", "Subpath").json())
            .map(
                "tmpfs",
                "TmpfsOptions",
                options ->
                    new Attributes(options)
                        .map("size", "SizeBytes", Amounts::bytes)
                        .copy("mode", "Mode")
                        .json());
    if (type.equals("bind")) {
      JsonNode options = live.path("BindOptions");
      ObjectNode bind = new Attributes(options).copy("propagation", "Propagation").json();
      RECURSION.keySet().stream()
          .filter(flag -> options.path(flag).asBoolean())
          .forEach(flag -> bind.put("recursive", RECURSION.get(flag)));
      mount.put("bind", bind.put("create_host_path", options.path("CreateMountpoint").asBoolean()));
    }
    boolean plainAnonymous = type.equals("volume") && source.isEmpty() && mount.json().size() == 2;
    return plainAnonymous ? live.path("Target") : mount.json();
  }
}
