package dev.driftline.actual.engine;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.SwarmService;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A container or a swarm service, whose log can be read. Each line starts with its time. A
 * service's has the task's attributes next.
 */
public record LogSource(String id, boolean service, boolean terminal) {
  private static final Duration FOLLOW_LIMIT = Duration.ofDays(365);

  /** Takes a log as it arrives. */
  public interface Receiver {
    /** The engine has begun to answer. */
    void opened();

    /** A terminal has no standard error of its own. */
    void line(String text, boolean error);
  }

  public static LogSource of(Container container) {
    return new LogSource(container.id(), false, container.config().path("Tty").asBoolean());
  }

  public static LogSource of(SwarmService service) {
    return new LogSource(
        service.id(), true, service.template().at("/ContainerSpec/TTY").asBoolean());
  }

  public ApiPath inspection() {
    return ApiPath.of(service ? "/services/{}" : "/containers/{}/json", id);
  }

  /**
   * Those of the last {@code tail} lines that are not older than {@code since}. To {@code follow}
   * is to go on until the container stops or the caller is interrupted.
   */
  public void read(
      EngineReads engine, int tail, @Nullable Instant since, boolean follow, Receiver receiver) {
    ApiPath asked =
        path(service ? "/services/{}/logs" : "/containers/{}/logs", id)
            .with("timestamps", "1")
            .with("details", service ? "1" : "0")
            .with("follow", follow ? "1" : "0")
            .with("tail", Integer.toString(tail));
    ApiCall call =
        ApiCall.get(
            since == null
                ? asked
                : asked.with(
                    "since",
                    String.format(
                        Locale.ROOT,
                        "%d.%09d",
                        since.getEpochSecond(),
                        since.getLong(ChronoField.NANO_OF_SECOND))));
    engine.stream(
        follow ? call.within(FOLLOW_LIMIT) : call,
        body -> {
          receiver.opened();
          return Lines.reader(
                  terminal, line -> receiver.line(line, false), line -> receiver.line(line, true))
              .read(body);
        });
  }

  /** Asks for output and errors together. */
  static ApiPath path(String template, String id) {
    return ApiPath.of(template, id).with("stdout", "1").with("stderr", "1");
  }
}
