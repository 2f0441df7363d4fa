package dev.driftline.actual.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Parallel;
import dev.driftline.base.Computer;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The calls to a manager that involve an image's registry. */
public record SwarmApi(Engine engine, Computer computer) {

  private static final Duration LOOKUP_LIMIT = Duration.ofSeconds(20);

  /** Each image's digest and platforms, or a {@code message} that says why they are unknown. */
  public Map<String, JsonNode> distributions(Set<String> images) {
    return Parallel.map(images, image -> Map.entry(image, distribution(image))).stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /**
   * Posts a service's spec with the user's login for {@code image}, which the nodes need to pull
   * it. Without a login, the manager keeps the one that the service has.
   */
  public JsonNode post(ApiPath path, JsonNode spec, String image) {
    Credentials credentials = Credentials.find(ImageReference.parse(image).domain(), computer);
    ApiCall call = ApiCall.post(path, spec);
    return engine.stream(
        credentials.login().isEmpty() ? call : credentials.addTo(call),
        body -> Json.parse(body.readAllBytes()));
  }

  private JsonNode distribution(String written) {
    try {
      return new Registry(engine, computer).distribution(written, LOOKUP_LIMIT);
    } catch (EngineException e) {
      return Json.object().put("message", e.getMessage());
    }
  }
}
