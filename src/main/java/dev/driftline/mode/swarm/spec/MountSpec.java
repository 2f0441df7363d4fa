package dev.driftline.mode.swarm.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.mode.compose.translate.Body;
import java.util.Optional;

/** A mount in a service's spec. Each node creates a named volume from what the mount says. */
final class MountSpec {
  private MountSpec() {}

  static ObjectNode of(JsonNode mount, Project project) {
    ObjectNode json =
        new Body(mount)
            .copy("Type", "type")
            .copy("Source", "source")
            .copy("Target", "target")
            .copy("ReadOnly", "read_only")
            .copy("Consistency", "consistency")
            .map("BindOptions", "bind/propagation", mode -> Json.object().set("Propagation", mode))
            .map(
                "TmpfsOptions",
                "tmpfs",
                tmpfs -> new Body(tmpfs).number("SizeBytes", "size").json())
            .map(
                "ImageOptions", "image", image -> new Body(image).copy("Subpath", "subpath").json())
            .json();
    String type = mount.path("type").asText();
    String source = mount.path("source").asText();
    JsonNode volume = project.model().path("volumes").path(source);
    if (type.equals("volume") && !source.isEmpty()) {
      json.put("Source", volume.path("name").asText());
      json.set("VolumeOptions", volumeOptions(mount, volume, project.name()));
    } else if (type.equals("cluster") && !source.startsWith("group:")) {
      json.put("Source", volume.path("name").asText(project.name() + "_" + source));
    }
    return json;
  }

  /** What the mount uses that the manager is too old for. */
  static Optional<String> lack(JsonNode mount, Inventory manager) {
    if (mount.path("volume").has("subpath") && !manager.speaks(45)) {
      return Optional.of("a volume's subpath, which needs Docker Engine 26");
    }
    return Optional.of("a mount of type image, which needs Docker Engine 28")
        .filter(_ -> mount.path("type").asText().equals("image") && !manager.speaks(48));
  }

  private static ObjectNode volumeOptions(JsonNode mount, JsonNode volume, String namespace) {
    ObjectNode options =
        new Body(mount).copy("NoCopy", "volume/nocopy").copy("Subpath", "volume/subpath").json();
    if (!volume.path("external").asBoolean()) {
      options.set("Labels", DesiredSwarm.labels(volume.path("labels"), namespace));
      if (volume.has("driver") || volume.has("driver_opts")) {
        options.set(
            "DriverConfig",
            new Body(volume).copy("Name", "driver").copy("Options", "driver_opts").json());
      }
    }
    return options;
  }
}
