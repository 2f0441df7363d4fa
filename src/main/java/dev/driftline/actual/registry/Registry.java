package dev.driftline.actual.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Computer;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Image registries, reached through an engine with the user's own credentials. */
public record Registry(Engine engine, Computer computer) {
  private static final Duration LONGEST_LOOKUP = Duration.ofSeconds(30);
  private static final Duration LONGEST_PULL = Duration.ofHours(12);
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(10);

  /** Pulls an image onto the host. {@code progress} gets a short line each time it changes. */
  public void pull(
      String reference,
      @Nullable String platform,
      Consumer<String> progress,
      BooleanSupplier cancelled) {
    ImageReference image = ImageReference.parse(reference);
    // Without a tag, the engine would pull every tag.
    String version =
        Stream.of(image.digest(), image.tag())
            .filter(part -> !part.isEmpty())
            .findFirst()
            .orElse("latest");
    ApiPath path =
        ApiPath.of("/images/create").with("fromImage", image.repository()).with("tag", version);
    Credentials credentials = Credentials.find(image.domain(), computer);
    AtomicLong heard = new AtomicLong(System.nanoTime());
    BooleanSupplier stalled = () -> System.nanoTime() - heard.get() > LONGEST_SILENCE.toNanos();
    ApiCall call =
        ApiCall.post(
                platform == null || platform.isEmpty() ? path : path.with("platform", platform),
                null)
            .within(LONGEST_PULL)
            .until(() -> cancelled.getAsBoolean() || stalled.getAsBoolean());
    try {
      engine.stream(
          credentials.addTo(call), body -> follow(body, new PullProgress(progress), heard));
    } catch (EngineException e) {
      if (stalled.getAsBoolean()) {
        throw new EngineException(
            "The pull of %s made no progress for %d minutes."
                .formatted(reference, LONGEST_SILENCE.toMinutes()),
            e);
      }
      throw RegistryFailures.explain(e, reference, image.domain(), credentials.trouble());
    }
    // No last message says that all went well, so messages that merely stop look the same.
    String pulled = image.repository() + (image.digest().isEmpty() ? ":" : "@") + version;
    if (engine.find(ApiPath.of("/images/{}/json", pulled)).isEmpty()) {
      throw new EngineException(
          "The pull of " + reference + " ended early, and the host lacks the image.");
    }
  }

  /** The digest that the registry has for a tag now. */
  public String digest(String reference) {
    String digest = Json.text(distribution(reference, LONGEST_LOOKUP).at("/Descriptor/digest"));
    if (digest.isEmpty()) {
      throw new EngineException("The engine gave no digest for " + reference + ".");
    }
    return digest;
  }

  /** An image's digest and platforms, as its registry has them now. */
  JsonNode distribution(String reference, Duration limit) {
    ImageReference image = ImageReference.parse(reference);
    Credentials credentials = Credentials.find(image.domain(), computer);
    ApiCall call =
        ApiCall.get(ApiPath.of("/distribution/{}/json", image.canonical())).within(limit);
    try {
      return engine.stream(credentials.addTo(call), body -> Json.parse(body.readAllBytes()));
    } catch (EngineException e) {
      throw RegistryFailures.explain(e, reference, image.domain(), credentials.trouble());
    }
  }

  /** The status is sent before the work starts, so a failure comes as one of the messages. */
  private static PullProgress follow(InputStream body, PullProgress progress, AtomicLong heard)
      throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(body, UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      heard.set(System.nanoTime());
      JsonNode message = Json.parse(line);
      if (message.has("errorDetail") || message.has("error")) {
        throw new EngineException(
            200,
            message.path("errorDetail").path("message").asText(Json.text(message.path("error"))));
      }
      progress.accept(message);
    }
    return progress;
  }
}
