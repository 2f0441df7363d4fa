package dev.driftline.actual.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;

/** What holds a mount's data: a volume by its name, or a path of the host. */
public record DataSource(boolean volume, String name) {
  public static DataSource volume(String name) {
    return new DataSource(true, name);
  }

  public static DataSource bind(String path) {
    return new DataSource(false, path);
  }

  public ObjectNode toJson() {
    return Json.object().put(volume ? "volume" : "bind", name);
  }

  public static DataSource from(JsonNode json) {
    return json.has("volume")
        ? volume(json.path("volume").asText())
        : bind(json.path("bind").asText());
  }

  /** An item of {@code HostConfig.Mounts}. */
  ObjectNode at(String target, boolean writable) {
    ObjectNode mount =
        Json.object()
            .put("Type", volume ? "volume" : "bind")
            .put("Source", name)
            .put("Target", target)
            .put("ReadOnly", !writable);
    return volume ? mount.set("VolumeOptions", Json.object().put("NoCopy", true)) : mount;
  }
}
