package dev.driftline.actual.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.process.AtExit;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/**
 * Runs a static program inside another container's network, with no pull and no privilege. Its
 * container and its empty image are removed whatever happens.
 */
public final class OneShot {
  private static final String PURPOSE = "probe";
  private static final String PROGRAM = "/program";
  private static final Duration MARGIN = Duration.ofSeconds(40);
  private static final Duration ABANDONED_AFTER = Duration.ofMinutes(10);

  private final Engine engine;
  private final Duration limit;
  private final String name = "driftline-probe-" + UUID.randomUUID().toString().substring(0, 8);
  private volatile boolean cancelled;

  private OneShot(Engine engine, Duration limit) {
    this.engine = engine;
    this.limit = limit;
  }

  /** Returns the file that the program wrote. */
  public static byte[] run(
      Engine engine, String networkOf, byte[] program, Duration longestWait, String resultPath) {
    OneShot shot = new OneShot(engine, longestWait.plus(MARGIN));
    // On a thread that nothing interrupts: a create that was cut short could land after the
    // clean-up.
    CompletableFuture<byte[]> result =
        CompletableFuture.supplyAsync(
            () -> shot.runAndClean(networkOf, program, resultPath),
            Thread.ofPlatform().daemon().name(PURPOSE)::start);
    Runnable stop =
        () -> {
          shot.cancelled = true;
          result.exceptionally(_ -> new byte[0]).join();
        };
    AtExit.addFirst(shot, stop);
    try {
      return result.get();
    } catch (InterruptedException e) {
      stop.run();
      Thread.currentThread().interrupt();
      throw new EngineException("The probe was interrupted.", e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      AtExit.remove(shot);
    }
  }

  private byte[] runAndClean(String networkOf, byte[] program, String resultPath) {
    sweep();
    try {
      EmptyImage.load(engine, name, "latest", PURPOSE);
      engine.post(ApiPath.of("/containers/create").with("name", name), request(networkOf));
      Archives.put(engine, name, PROGRAM, program, 0755, 0, 0);
      engine.post(ApiPath.of("/containers/{}/start", name), null);
      int exit = await();
      if (Archives.get(engine, new FileKey(name, resultPath)) instanceof LiveFile.Present file) {
        return file.bytes().getBytes(StandardCharsets.ISO_8859_1);
      }
      throw new DriftlineException(
          "The probe exited with "
              + exit
              + " and left no result. The host may forbid such programs.");
    } finally {
      remove(name);
    }
  }

  private int await() {
    ApiCall wait =
        ApiCall.post(ApiPath.of("/containers/{}/wait", name), null)
            .within(limit)
            .until(() -> cancelled);
    try {
      return engine.stream(wait, body -> Json.parse(body.readAllBytes()))
          .path("StatusCode")
          .asInt();
    } catch (EngineException e) {
      throw e.getCause() instanceof TimeoutException
          ? new DriftlineException("The probe did not end within " + limit.toSeconds() + " s.", e)
          : e;
    }
  }

  private ObjectNode request(String networkOf) {
    ObjectNode body =
        Json.object().put("Image", name).set("Entrypoint", Json.array(List.of(PROGRAM)));
    body.putObject("Labels").put(DriftlineLabels.HELPER, PURPOSE);
    ObjectNode host = body.putObject("HostConfig").put("NetworkMode", "container:" + networkOf);
    host.putObject("LogConfig").put("Type", "none");
    host.putArray("CapDrop").add("ALL");
    return body;
  }

  /**
   * Clears up after a Driftline that was killed, or lost its connection, in the middle of a run.
   */
  private void sweep() {
    long before =
        Timestamps.read(engine.get(ApiPath.of("/info")).path("SystemTime"))
            .minus(ABANDONED_AFTER)
            .getEpochSecond();
    String filter = "{\"label\":[\"" + DriftlineLabels.HELPER + "=" + PURPOSE + "\"]}";
    engine
        .get(ApiPath.of("/images/json").with("filters", filter))
        .valueStream()
        .filter(image -> image.path("Created").asLong() < before)
        .map(image -> image.at("/RepoTags/0").asText().replaceFirst(":latest$", ""))
        .filter(tag -> tag.matches("driftline-probe-\\p{XDigit}{8}"))
        .forEach(this::remove);
  }

  private void remove(String leftover) {
    for (ApiPath path :
        List.of(ApiPath.of("/containers/{}", leftover), ApiPath.of("/images/{}", leftover))) {
      try {
        engine.delete(path.with("force", "1"));
      } catch (EngineException e) {
        if (e.status() != 404) {
          throw new DriftlineException(
              "The probe could not remove its container and image, both named "
                  + leftover
                  + ". "
                  + e.getMessage(),
              e);
        }
      }
    }
  }
}
