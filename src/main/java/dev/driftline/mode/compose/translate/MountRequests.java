package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Mounts. Like Compose, it uses {@code Binds} wherever no option calls for {@code Mounts}. */
final class MountRequests {
  private static final String API_SOCKET = "/var/run/docker.sock";

  private MountRequests() {}

  static Stream<String> namedVolumes(ServiceSource source) {
    return source
        .get("volumes")
        .valueStream()
        .filter(MountRequests::isNamed)
        .map(v -> origin(source, v));
  }

  static Stream<String> images(ServiceSource source) {
    return source
        .get("volumes")
        .valueStream()
        .filter(volume -> volume.path("type").asText().equals("image"))
        .map(volume -> origin(source, volume));
  }

  static void addTo(ObjectNode hostConfig, ServiceSource source) {
    for (String tmpfs : Json.strings(source.get("tmpfs"))) {
      String[] parts = tmpfs.split(":", 2);
      hostConfig.withObjectProperty("Tmpfs").put(parts[0], parts.length > 1 ? parts[1] : "");
    }
    Map<String, JsonNode> volumes = new LinkedHashMap<>();
    source.get("volumes").forEach(volume -> volumes.put(volume.path("target").asText(), volume));
    if (source.get("use_api_socket").asBoolean()) {
      volumes.put(
          API_SOCKET,
          Json.object().put("type", "bind").put("source", API_SOCKET).put("target", API_SOCKET));
    }
    for (JsonNode volume : volumes.values()) {
      if (fitsBinds(volume)) {
        hostConfig.withArrayProperty("Binds").add(bind(source, volume));
      } else {
        hostConfig.withArrayProperty("Mounts").add(mount(source, volume));
      }
    }
    Set<String> taken = new HashSet<>(volumes.keySet());
    for (FileReference file : FileReference.of(source)) {
      file.mount(source)
          .filter(mount -> taken.add(file.target()))
          .ifPresent(mount -> hostConfig.withArrayProperty("Mounts").add(mount));
    }
  }

  private static boolean isNamed(JsonNode volume) {
    return volume.path("type").asText().equals("volume") && volume.has("source");
  }

  private static boolean fitsBinds(JsonNode volume) {
    if (isNamed(volume)) {
      return Stream.of("labels", "subpath", "nocopy").noneMatch(volume.path("volume")::has);
    }
    JsonNode bind = volume.path("bind");
    return volume.path("type").asText().equals("bind")
        && bind.path("create_host_path").asBoolean(true)
        && !bind.has("propagation")
        && !bind.has("recursive");
  }

  private static String origin(ServiceSource source, JsonNode volume) {
    String written = volume.path("source").asText();
    ServiceSource builder = source.sibling(written);
    if (volume.path("type").asText().equals("image") && builder.definition().has("build")) {
      return builder.definition().has("image") ? written : builder.image();
    }
    return isNamed(volume) ? source.resourceName("volumes", written) : written;
  }

  private static String bind(ServiceSource source, JsonNode volume) {
    String options =
        Stream.of(
                volume.path("read_only").asBoolean() ? "ro" : "rw",
                volume.at("/bind/selinux").asText(),
                volume.at("/bind/propagation").asText())
            .filter(option -> !option.isEmpty())
            .collect(Collectors.joining(","));
    return origin(source, volume) + ":" + volume.path("target").asText() + ":" + options;
  }

  private static ObjectNode mount(ServiceSource source, JsonNode volume) {
    Body mount =
        new Body(volume)
            .copy("Type", "type")
            .copy("Target", "target")
            .copy("ReadOnly", "read_only")
            .copy("Consistency", "consistency");
    switch (volume.path("type").asText()) {
      case "bind" -> mount.map("BindOptions", "bind", bind -> bindOptions(source, bind));
      case "volume" -> mount.map("VolumeOptions", "volume", each -> volumeOptions(source, each));
      case "tmpfs" ->
          mount.map(
              "TmpfsOptions",
              "tmpfs",
              tmpfs -> new Body(tmpfs).number("SizeBytes", "size").number("Mode", "mode").json());
      case "image" -> {
        source.requireApi(48, "28", "volumes", "a mount of type image");
        mount.map(
            "ImageOptions", "image", each -> new Body(each).copy("Subpath", "subpath").json());
      }
      default -> {}
    }
    return volume.has("source") ? mount.json().put("Source", origin(source, volume)) : mount.json();
  }

  private static ObjectNode volumeOptions(ServiceSource source, JsonNode volume) {
    if (volume.has("subpath")) {
      source.requireApi(45, "26", "volumes", "a volume's subpath");
    }
    return new Body(volume)
        .copy("NoCopy", "nocopy")
        .copy("Subpath", "subpath")
        .copy("Labels", "labels")
        .json();
  }

  private static ObjectNode bindOptions(ServiceSource source, JsonNode bind) {
    ObjectNode options = new Body(bind).copy("Propagation", "propagation").json();
    options.put("CreateMountpoint", bind.path("create_host_path").asBoolean(true));
    return switch (bind.path("recursive").asText()) {
      case "disabled" -> options.put("NonRecursive", true);
      // Older engines lack the option, and always behave this way.
      case "writable" -> source.speaks(44) ? options.put("ReadOnlyNonRecursive", true) : options;
      case "readonly" -> {
        source.requireApi(44, "25", "volumes", "recursive: readonly");
        yield options.put("ReadOnlyForceRecursive", true);
      }
      default -> options;
    };
  }
}
