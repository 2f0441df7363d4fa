package dev.driftline.mode.compose.compare;

import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fields that name other containers. */
final class Parents {
  private static final String CONTAINER = "container:";

  private Parents() {}

  static Slot namespace(String key) {
    return Slots.single(side -> namespace(side, Json.text(side.host(key))), "/HostConfig/" + key);
  }

  static @Nullable Value namespace(Side side, String mode) {
    if (mode.startsWith(CONTAINER)) {
      return parent(side, mode.substring(CONTAINER.length()));
    }
    return mode.isEmpty() ? null : Value.of(mode);
  }

  static @Nullable Value volumesFrom(Side side) {
    List<Value> parents = volumeSources(side).stream().map(each -> parent(side, each)).toList();
    return parents.isEmpty()
        ? null
        : Value.of(
            parents.stream().map(Value::text).collect(Collectors.joining(", ")),
            parents.stream().map(Value::meaning).sorted().collect(Collectors.joining(",")));
  }

  /** Without the access mode, which Compose does not send. */
  static List<String> volumeSources(Side side) {
    return Json.strings(side.host("VolumesFrom")).stream()
        .map(entry -> entry.replaceFirst("(?<!^service):(ro|rw)$", ""))
        .toList();
  }

  /** Compared by ID, as the container is tied to that very one, and shown by name. */
  private static Value parent(Side side, String nameOrId) {
    Comparison comparison = side.comparison();
    Optional<Container> found = comparison.find(nameOrId);
    if (found.isEmpty()) {
      String name = nameOrId.replaceFirst("^([0-9a-f]{12})[0-9a-f]{52}$", "$1");
      boolean awaited = nameOrId.startsWith("service:");
      return Value.of(
          awaited ? name : CONTAINER + name + (side.isLive() ? " (gone)" : ""), nameOrId);
    }
    String id = found.get().id();
    String text =
        comparison.service().parents().stream()
            .filter(each ->
                comparison.siblings().of(each).stream().limit(1).anyMatch(c -> c.id().equals(id)))
            .map(service -> "service:" + service)
            .findFirst()
            .orElse(CONTAINER + found.get().name());
    return Value.of(text, id);
  }
}
