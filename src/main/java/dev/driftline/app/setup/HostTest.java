package dev.driftline.app.setup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.transport.Engines;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Json;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tries a host's address before it is saved. */
public final class HostTest {
  private HostTest() {}

  /**
   * Says what answered. Throws a {@link DriftlineException} that says what to do if nothing did.
   */
  public static String run(HostAddress address, Computer computer) {
    try (Engine engine = Engines.open(address, computer)) {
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
