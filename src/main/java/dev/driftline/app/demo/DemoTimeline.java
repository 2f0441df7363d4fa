package dev.driftline.app.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.base.Json;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.feature.history.EntryJson;
import dev.driftline.feature.timeline.EventJson;
import dev.driftline.feature.timeline.Timeline;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;

/** An invented week that leads to the demo's snapshot. It ends when it is first shown. */
public final class DemoTimeline {
  @SuppressWarnings("TimeInStaticInitializer") // so that every view shows the same times
  private static final Instant END = Instant.now().truncatedTo(ChronoUnit.MINUTES);

  private DemoTimeline() {}

  public static Timeline.Contents contents() {
    try (InputStream file =
        Objects.requireNonNull(DemoTimeline.class.getResourceAsStream("timeline.json"))) {
      JsonNode json = Json.parse(file.readAllBytes());
      Duration age = Duration.between(Instant.parse(json.path("now").asText()), END);
      JsonNode moved =
          Json.mapScalars(
              json,
              value ->
                  value.asText().matches("\\d{4}-.*Z")
                      ? TextNode.valueOf(Instant.parse(value.asText()).plus(age).toString())
                      : value);
      Secrets secrets = new Secrets(new SecretNames(List.of()));
      return Timeline.Contents.of(
          moved.path("events").valueStream().map(EventJson::read).toList(),
          moved
              .path("entries")
              .valueStream()
              .map(entry -> EntryJson.read(entry.path("id").asLong(), entry, secrets))
              .toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
