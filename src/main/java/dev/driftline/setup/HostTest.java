package dev.driftline.setup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.engine.ApiPath;
import dev.driftline.engine.Engine;
import dev.driftline.engine.Engines;
import dev.driftline.model.Desk;
import dev.driftline.model.HostAddress;
import dev.driftline.model.Json;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tries a host's address before it is saved. */
public final class HostTest {
  private HostTest() {}

  /**
   * Says what answered. Throws a {@link DriftlineException} that says what to do if nothing did.
   */
  public static String run(HostAddress address, Desk desk) {
    try (Engine engine = Engines.open(address, desk)) {
      JsonNode info = engine.get(ApiPath.of("/info"));
      int running = info.path("ContainersRunning").asInt();
      String answer =
          "%s runs Docker %s, with %d %s running."
              .formatted(
                  Json.text(info.path("Name")),
                  Json.text(info.path("ServerVersion")).replaceFirst("\\+.*", ""),
                  running,
                  running == 1 ? "container" : "containers");
      return Stream.concat(Stream.of(answer), engine.warnings().stream())
          .collect(Collectors.joining(" "));
    }
  }
}
