package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.drift.fields.Formats;
import dev.driftline.drift.fields.Value;
import dev.driftline.mode.compose.translate.FileReference;
import dev.driftline.mode.compose.translate.InjectedFile;
import dev.driftline.mode.compose.translate.MountNames;
import java.util.HashMap;
import java.util.Map;

/**
 * What lies at each path in the container. A path is one field, under the attribute that asks for
 * it, so moving a tmpfs from {@code tmpfs} to {@code volumes} is no difference.
 */
record MountSlot(String attribute) implements Slot {
  @Override
  public Map<String, Value> read(Side side) {
    Comparison comparison = side.comparison();
    Map<String, Value> values = new HashMap<>();
    for (InjectedFile file : comparison.service().files()) {
      String target = Formats.cleanPath(file.path());
      if ((side.isDesired() || side.isLive())
          && attributeOf(comparison, target).equals(attribute)) {
        values.put(key(target), InjectedFiles.value(side, file));
      }
    }
    for (Mount mount : side.mounts().values()) {
      if (attributeOf(comparison, mount.target()).equals(attribute)) {
        values.put(key(mount.target()), mount.value(comparison.inventory()));
      }
    }
    return values;
  }

  @Override
  public void copy(String key, Side from, ObjectNode request) {
    String target = key.startsWith("/") ? key : FileReference.folder(attribute) + key;
    MountCarrier.remove(from.comparison(), target, request);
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

  static String attributeOf(Comparison comparison, String target) {
    for (FileReference file : FileReference.of(comparison.service().definition())) {
      if (Formats.cleanPath(file.target()).equals(target)) {
        return file.section();
      }
    }
    Mount declared = comparison.desired().mounts().get(target);
    Mount mount = declared == null ? comparison.live().mounts().get(target) : declared;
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
