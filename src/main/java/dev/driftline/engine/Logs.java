package dev.driftline.engine;

import java.util.ArrayList;
import java.util.List;

/** What containers printed. */
public final class Logs {
  private Logs() {}

  /** The last lines of output and errors together, oldest first. */
  public static List<String> tail(Engine engine, String containerId, int lines) {
    boolean terminal =
        engine
            .get(ApiPath.of("/containers/{}/json", containerId))
            .path("Config")
            .path("Tty")
            .asBoolean();
    ApiPath path =
        ApiPath.of("/containers/{}/logs", containerId)
            .with("stdout", "1")
            .with("stderr", "1")
            .with("tail", Integer.toString(lines));
    List<String> tail = new ArrayList<>();
    engine.stream(ApiCall.get(path), Lines.reader(terminal, tail::add));
    return List.copyOf(tail);
  }
}
