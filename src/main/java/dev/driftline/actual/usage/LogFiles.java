package dev.driftline.actual.usage;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Json;
import java.util.Optional;

/** Where an engine keeps a container's log. The Engine API does not tell how large that is. */
public final class LogFiles {
  private LogFiles() {}

  /** How the paths of its log and of the rotated ones begin. Empty if the engine does not say. */
  public static Optional<String> prefix(Container container, Inventory host) {
    String named = Json.text(container.json().path("LogPath"));
    if (!named.isEmpty() || host.podman()) {
      return Optional.of(named).filter(path -> !path.isEmpty());
    }
    String folder = Json.text(host.info().path("DockerRootDir")) + "/containers/" + container.id();
    // With a driver that sends the log elsewhere, Docker keeps a copy of its end.
    return Optional.of(
        folder
            + (container.hostConfig().at("/LogConfig/Type").asText().equals("local")
                ? "/local-logs/container.log"
                : "/container-cached.log"));
  }
}
