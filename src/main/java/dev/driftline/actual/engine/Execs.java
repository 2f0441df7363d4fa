package dev.driftline.actual.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Commands inside running containers. */
public final class Execs {
  private static final Duration POLL = Duration.ofMillis(50);

  private Execs() {}

  /**
   * Runs a command and returns its exit code. Past the limit it fails, but the command runs on: the
   * engine has no way to stop one.
   *
   * @param request the body of an exec create: {@code Cmd}, {@code User}, {@code Env} and so on
   * @param output gets each line of output and errors
   */
  public static int run(
      Engine engine,
      String containerId,
      ObjectNode request,
      Consumer<String> output,
      Duration limit) {
    long started = System.nanoTime();
    ObjectNode attached =
        request
            .deepCopy()
            .put("AttachStdin", false)
            .put("AttachStdout", true)
            .put("AttachStderr", true);
    String id =
        Json.text(engine.post(ApiPath.of("/containers/{}/exec", containerId), attached).path("Id"));
    boolean terminal = request.path("Tty").asBoolean();
    ObjectNode start = Json.object().put("Detach", false).put("Tty", terminal);
    try {
      engine.stream(
          ApiCall.post(ApiPath.of("/exec/{}/start", id), start).within(limit),
          Lines.reader(terminal, output));
      // The output can end before the command does.
      do {
        JsonNode state = engine.get(ApiPath.of("/exec/{}/json", id));
        if (!state.path("Running").asBoolean() && state.path("ExitCode").isNumber()) {
          return state.path("ExitCode").asInt();
        }
        Thread.sleep(POLL);
      } while (Duration.ofNanos(System.nanoTime() - started).compareTo(limit) < 0);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new EngineException("Interrupted while waiting for the command.", e);
    } catch (EngineException e) {
      if (!(e.getCause() instanceof TimeoutException)) {
        throw e;
      }
    }
    throw new EngineException(
        "The command did not finish within " + limit.toSeconds() + " s, and may still be running.");
  }
}
