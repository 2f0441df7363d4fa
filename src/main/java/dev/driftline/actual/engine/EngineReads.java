package dev.driftline.actual.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;

/**
 * The part of an {@link Engine} that logs and measurements need, which the demo can stand in for.
 */
@FunctionalInterface
public interface EngineReads {
  int LARGEST_ANSWER = 64 << 20;

  /** As {@link Engine#stream}. */
  <T> T stream(ApiCall call, BodyReader<T> reader);

  default JsonNode json(ApiCall call) {
    return stream(call, body -> Json.parse(body.readNBytes(LARGEST_ANSWER)));
  }
}
