package dev.driftline.actual.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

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
        LogSource.path("/containers/{}/logs", containerId).with("tail", Integer.toString(lines));
    List<String> tail = new ArrayList<>();
    engine.stream(ApiCall.get(path), Lines.reader(terminal, tail::add));
    return List.copyOf(tail);
  }

  /** Hands on each line until the container ends. It must have no terminal. */
  public static void follow(
      Engine engine,
      String containerId,
      Consumer<String> lines,
      Duration limit,
      BooleanSupplier cancelled) {
    ApiPath path = LogSource.path("/containers/{}/logs", containerId).with("follow", "1");
    engine.stream(ApiCall.get(path).within(limit).until(cancelled), Lines.reader(false, lines));
  }
}
