package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Formats;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Hands a container's data to its replacement, and tells where that cannot be done. */
final class MountCarrier {
  /**
   * The targets of volumes that an earlier image asked for, one to a line. They stay mounted, and
   * are not drift, even if the present image does not ask for them.
   */
  private static final String KEPT = DriftlineLabels.PREFIX + "kept-volumes";

  /**
   * The anonymous volumes that earlier containers had and this one lacks: a name, a space and a
   * target to a line.
   */
  private static final String DROPPED = DriftlineLabels.PREFIX + "dropped-volumes";

  private MountCarrier() {}

  static Stream<String> keptTargets(Comparison comparison) {
    return comparison.container().label(KEPT).lines();
  }

  /** Whether the replacement would start without the writable data at this target. */
  static boolean losesData(Comparison comparison, String target) {
    Mount live = comparison.live().mounts().get(target);
    Mount wanted =
        comparison
            .desired()
            .mounts()
            .getOrDefault(target, comparison.defaults().mounts().get(target));
    return live != null
        && live.holdsData()
        && (wanted == null || !live.sameData(wanted, comparison.inventory()));
  }

  /** Whether a change of {@code volumes_from} takes writable data away, or covers it. */
  static boolean losesSharedData(Comparison comparison) {
    List<String> parents = Parents.volumeSources(comparison.desired());
    if (parents.stream().anyMatch(parent -> comparison.find(parent).isEmpty())) {
      return false; // what a parent will mount is not known before it exists
    }
    for (JsonNode mount : comparison.container().mounts()) {
      String target = Formats.cleanPath(mount.path("Destination").asText());
      Mount own = comparison.live().mounts().get(target);
      if (mount.path("RW").asBoolean()
          && (own == null || own.isAnonymous())
          && !comparison.desired().mounts().containsKey(target)
          && sharedAt(comparison, target)
              .map(shared -> !shared.path("Source").equals(mount.path("Source")))
              .orElse(own == null)) {
        return true;
      }
    }
    return false;
  }

  /** Mounts each of the old container's anonymous volumes by name where the request has one. */
  static void carry(Comparison comparison, ObjectNode request) {
    Map<String, Mount> requested = new Side(comparison, request.deepCopy()).mounts();
    List<String> kept = new ArrayList<>();
    List<String> dropped = new ArrayList<>();
    for (Map.Entry<String, String> volume : anonymousVolumes(comparison).entrySet()) {
      String target = volume.getKey();
      Mount wanted = requested.get(target);
      Mount live = comparison.live().mounts().get(target);
      boolean mounted = live != null && live.isAnonymous();
      boolean asked =
          mounted
              ? comparison.defaults().mounts().containsKey(target)
              : imageAsksFor(comparison, request, target);
      boolean implied = wanted == null && asked && sharedAt(comparison, target).isEmpty();
      boolean declared = wanted != null && wanted.isAnonymous();
      if (!(implied || declared)) {
        dropped.add(volume.getValue() + " " + target);
        continue;
      }
      ObjectNode mount = Json.object().put("Type", "volume").put("Target", target);
      if (wanted != null) {
        wanted.item().forEachEntry(mount::set);
      }
      remove(comparison, target, request);
      request.withArray("/HostConfig/Mounts").add(mount.put("Source", volume.getValue()));
      if (implied && !imageAsksFor(comparison, request, target)) {
        kept.add(target);
      }
    }
    if (!kept.isEmpty()) {
      request.withObjectProperty("Labels").put(KEPT, String.join("\n", kept));
    }
    if (!dropped.isEmpty()) {
      request.withObjectProperty("Labels").put(DROPPED, String.join("\n", dropped));
    }
  }

  /**
   * By target: the container's own, and those that a sync dropped and a rollback may ask for again.
   */
  private static Map<String, String> anonymousVolumes(Comparison comparison) {
    Map<String, String> volumes = new LinkedHashMap<>();
    comparison
        .container()
        .label(DROPPED)
        .lines()
        .map(line -> line.split(" ", 2))
        .filter(parts ->
            parts.length == 2
                && parts[0].matches("[0-9a-f]{64}")
                && comparison.inventory().volume(parts[0]).isPresent())
        .forEach(parts -> volumes.put(parts[1], parts[0]));
    for (JsonNode old : comparison.container().mounts()) {
      String target = Formats.cleanPath(old.path("Destination").asText());
      Mount live = comparison.live().mounts().get(target);
      if (live != null && live.isAnonymous() && old.has("Name")) {
        volumes.put(target, old.path("Name").asText());
      }
    }
    return volumes;
  }

  static void remove(Comparison comparison, String target, ObjectNode request) {
    Mount mount = new Side(comparison, request).mounts().get(target);
    JsonNode holder =
        mount == null ? MissingNode.getInstance() : request.at("/HostConfig/" + mount.place());
    if (mount != null && holder instanceof ArrayNode items) {
      items.removeIf(mount.item()::equals);
    } else if (holder instanceof ObjectNode tmpfs) {
      List<String> keys = List.copyOf(Json.stringMap(tmpfs).keySet());
      keys.stream().filter(key -> Formats.cleanPath(key).equals(target)).forEach(tmpfs::remove);
    }
  }

  private static boolean imageAsksFor(Comparison comparison, ObjectNode request, String target) {
    return comparison.host().image(request.path("Image").asText()).stream()
        .flatMap(image -> image.config().path("Volumes").propertyStream())
        .anyMatch(volume -> Formats.cleanPath(volume.getKey()).equals(target));
  }

  /** What {@code volumes_from} puts at the target. The last parent wins. */
  private static Optional<JsonNode> sharedAt(Comparison comparison, String target) {
    return Parents.volumeSources(comparison.desired()).reversed().stream()
        .flatMap(parent -> comparison.find(parent).stream())
        .flatMap(parent -> parent.mounts().valueStream())
        .filter(mount -> Formats.cleanPath(mount.path("Destination").asText()).equals(target))
        .findFirst();
  }
}
