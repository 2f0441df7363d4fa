package dev.driftline.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.translate.FileReference;
import dev.driftline.translate.InjectedFile;
import dev.driftline.translate.MountNames;
import java.util.HashMap;
import java.util.Map;

/**
 * What lies at each path in the container. A path is one field, under the attribute that asks for
 * it, so moving a tmpfs from {@code tmpfs} to {@code volumes} is no difference.
 */
record MountSlot(String attribute) implements Slot {
  @Override
  public Map<String, Value> read(Side side) {
    Scene scene = side.scene();
    Map<String, Value> values = new HashMap<>();
    for (InjectedFile file : scene.service().files()) {
      String target = Formats.cleanPath(file.path());
      if ((side.isDesired() || side.isLive()) && attributeOf(scene, target).equals(attribute)) {
        values.put(key(target), InjectedFiles.value(side, file));
      }
    }
    for (Mount mount : side.mounts().values()) {
      if (attributeOf(scene, mount.target()).equals(attribute)) {
        values.put(key(mount.target()), mount.value(scene.inventory()));
      }
    }
    return values;
  }

  @Override
  public void copy(String key, Side from, ObjectNode request) {
    String target = key.startsWith("/") ? key : FileReference.folder(attribute) + key;
    MountCarrier.remove(from.scene(), target, request);
    Mount mount = from.mounts().get(target);
    if (mount == null || mount.place().isEmpty()) {
      return;
    }
    if (mount.place().equals("Tmpfs")) {
      request.withObject("/HostConfig/Tmpfs").set(target, mount.item());
    } else {
      request.withArray("/HostConfig/" + mount.place()).add(mount.item().<JsonNode>deepCopy());
    }
  }

  String key(String target) {
    return MountNames.key(attribute, target);
  }

  static String attributeOf(Scene scene, String target) {
    for (FileReference file : FileReference.of(scene.service().definition())) {
      if (Formats.cleanPath(file.target()).equals(target)) {
        return file.section();
      }
    }
    Mount declared = scene.desired().mounts().get(target);
    Mount mount = declared == null ? scene.live().mounts().get(target) : declared;
    if (mount != null && mount.place().equals("Tmpfs")) {
      return "tmpfs";
    }
    if (declared != null || mount == null || !isFileBind(mount)) {
      return "volumes";
    }
    if (!mount.item().has("BindOptions")) {
      return "configs";
    }
    return mount.item().path("BindOptions").isEmpty() && target.startsWith("/run/secrets/")
        ? "secrets"
        : "volumes";
  }

  /** The shape in which Compose mounts a config or secret. */
  private static boolean isFileBind(Mount mount) {
    return mount.type().equals("bind") && mount.item().path("ReadOnly").asBoolean();
  }
}
