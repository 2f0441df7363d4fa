package dev.driftline.actual.engine;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.SwarmService;
import java.time.Duration;
import java.util.function.Consumer;

/** A container or a swarm service, whose log can be followed. */
public record LogSource(ApiPath path, boolean terminal) {
  private static final int EARLIER_LINES = 2000;
  private static final Duration LIMIT = Duration.ofDays(365);

  public static LogSource of(Container container) {
    return new LogSource(
        path("/containers/{}/logs", container.id()), container.config().path("Tty").asBoolean());
  }

  public static LogSource of(SwarmService service) {
    return new LogSource(
        path("/services/{}/logs", service.id()),
        service.template().at("/ContainerSpec/TTY").asBoolean());
  }

  /**
   * The last lines and each new one, after its time, until it stops or the caller is interrupted.
   */
  public void follow(Engine engine, Consumer<String> lines) {
    ApiPath asked =
        path.with("timestamps", "1")
            .with("follow", "1")
            .with("tail", Integer.toString(EARLIER_LINES));
    engine.stream(ApiCall.get(asked).within(LIMIT), Lines.reader(terminal, lines));
  }

  /** Asks for output and errors together. */
  static ApiPath path(String template, String id) {
    return ApiPath.of(template, id).with("stdout", "1").with("stderr", "1");
  }
}
