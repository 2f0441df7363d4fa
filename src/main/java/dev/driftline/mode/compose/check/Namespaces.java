package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Containers that live in another's network, IPC or PID namespace. */
public final class Namespaces {
  private static final String PREFIX = "container:";
  private static final List<Map.Entry<String, String>> MODES =
      List.of(
          Map.entry("network_mode", "NetworkMode"),
          Map.entry("ipc", "IpcMode"),
          Map.entry("pid", "PidMode"));

  private Namespaces() {}

  /** The field by which {@code guest} lives in a namespace of {@code owner}. */
  public static Optional<String> sharedField(Container guest, Container owner) {
    for (Map.Entry<String, String> mode : MODES) {
      String value = Json.text(guest.hostConfig().path(mode.getValue()));
      if (value.equals(PREFIX + owner.id()) || value.equals(PREFIX + owner.name())) {
        return Optional.of(mode.getKey());
      }
    }
    return Optional.empty();
  }

  /** The IDs of the containers whose namespaces or volumes it shares. */
  static List<String> tiedTo(Container guest) {
    Stream<String> owners =
        MODES.stream()
            .map(mode -> Json.text(guest.hostConfig().path(mode.getValue())))
            .filter(value -> value.startsWith(PREFIX))
            .map(value -> value.substring(PREFIX.length()));
    Stream<String> lenders =
        Json.strings(guest.hostConfig().path("VolumesFrom")).stream()
            .map(entry -> entry.split(":", 2)[0]);
    return Stream.concat(owners, lenders).filter(id -> id.matches("[0-9a-f]{64}")).toList();
  }

  /** A container gets new namespaces each time it starts, and its guests stay in the old ones. */
  static Optional<String> leftBehind(Container guest, Container owner) {
    boolean restarted =
        guest.running() && owner.running() && owner.started().isAfter(guest.started());
    return restarted ? sharedField(guest, owner) : Optional.empty();
  }
}
