package dev.driftline.app.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.BodyReader;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.EngineReads;
import dev.driftline.actual.read.RecordedHost;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;

/** Makes up the logs and the measurements of a demo host, whose containers really only slept. */
final class DemoActivity implements EngineReads {
  private static final long MIB = 1 << 20;
  private static final Duration AGE = Duration.ofHours(76);
  private static final int LOG_LINES = 24;

  private final long openedAt = System.nanoTime();
  private final RecordedHost host;
  private final JsonNode script;

  DemoActivity(RecordedHost host, JsonNode script) {
    this.host = host;
    this.script = script;
  }

  @Override
  public <T> T stream(ApiCall call, BodyReader<T> reader) {
    byte[] body =
        switch (call.path().template()) {
          case "/containers/{}/logs" -> log(container(call));
          case "/containers/{}/stats" -> bytes(stats(container(call)));
          case "/containers/{}/json" -> bytes(container(call).json());
          case "/system/df" -> bytes(disk());
          default -> throw new EngineException("The demo cannot answer " + call + ".");
        };
    try {
      return reader.read(new ByteArrayInputStream(body));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Container container(ApiCall call) {
    return host.inventory().container(call.path().encoded().split("/", -1)[2]).orElseThrow();
  }

  private JsonNode role(Container container) {
    JsonNode services = script.path("services");
    return services.has(container.service())
        ? services.path(container.service())
        : services.path("other");
  }

  private JsonNode stats(Container container) {
    double seconds = (System.nanoTime() - openedAt) / 1e9;
    double phase = Math.floorMod(container.name().hashCode(), 100);
    // The swings never outrun the clock, so the processor time only grows.
    double busy =
        seconds + 3 * Math.sin(seconds / 7 + phase) + 0.5 * Math.sin(seconds / 1.3 + phase) + 4;
    ObjectNode stats =
        Json.object()
            .put("read", host.readAt().plus(AGE).plusNanos((long) (seconds * 1e9)).toString());
    stats
        .withObject("/cpu_stats/cpu_usage")
        .put("total_usage", (long) (role(container).path("cpu").asDouble() * busy * 1e9));
    stats
        .putObject("memory_stats")
        .put(
            "usage",
            (long)
                (role(container).path("mib").asDouble()
                    * MIB
                    * (1 + 0.04 * Math.sin(seconds / 9 + phase))));
    return stats;
  }

  /** A line that starts with "!" goes to standard error. */
  private byte[] log(Container container) {
    List<String> lines = Json.strings(role(container).path("log"));
    Random random = new Random(container.id().hashCode());
    ByteArrayOutputStream frames = new ByteArrayOutputStream();
    for (int at = 0; at < LOG_LINES; at++) {
      String line = lines.get(at % lines.size());
      Instant time =
          host.readAt().plus(AGE).minusMillis((LOG_LINES - at) * 9_000L - random.nextInt(9_000));
      byte[] text =
          (time
                  + " "
                  + line.replaceFirst("^!", "")
                      .replace("#", Integer.toString(10 + random.nextInt(90)))
                  + "\n")
              .getBytes(UTF_8);
      frames.writeBytes(
          ByteBuffer.allocate(8)
              .put((byte) (line.startsWith("!") ? 2 : 1))
              .putInt(4, text.length)
              .array());
      frames.writeBytes(text);
    }
    return frames.toByteArray();
  }

  private JsonNode disk() {
    ObjectNode disk = Json.object();
    Inventory inventory = host.inventory();
    Map<String, JsonNode> images = new TreeMap<>();
    Objects.requireNonNull(host.state())
        .images()
        .values()
        .forEach(image -> images.put(image.id(), image.json()));
    script.path("unused_images").forEach(image -> images.put(image.path("Id").asText(), image));
    images.forEach((id, image) ->
        disk.withArrayProperty("Images")
            .addObject()
            .put("Id", id)
            .put("Size", size(id, 60, 500))
            .<ObjectNode>set("RepoTags", image.get("RepoTags"))
            .set("RepoDigests", image.get("RepoDigests")));
    disk.put(
        "LayersSize",
        images.keySet().stream().mapToLong(id -> size(id, 60, 500)).sum() + 190 * MIB);
    inventory
        .volumes()
        .forEach(volume ->
            disk.withArrayProperty("Volumes")
                .add(
                    volume
                        .json()
                        .<ObjectNode>deepCopy()
                        .set(
                            "UsageData",
                            Json.object()
                                .put(
                                    "Size",
                                    volume.name().matches(".*(certificates|driftline).*")
                                        ? MIB / 4
                                        : size(volume.name(), 900, 4000)))));
    inventory
        .containers()
        .forEach(container ->
            disk.withArrayProperty("Containers")
                .addObject()
                .put("Id", container.id())
                .put("SizeRw", size(container.name(), 0, 30)));
    disk.withArrayProperty("BuildCache").addObject().put("Size", size(host.name(), 300, 1500));
    return disk;
  }

  private static long size(String of, int leastMib, int mostMib) {
    return new Random(of.hashCode()).nextLong(leastMib * MIB, mostMib * MIB);
  }

  private static byte[] bytes(JsonNode json) {
    return Json.compact(json).getBytes(UTF_8);
  }
}
