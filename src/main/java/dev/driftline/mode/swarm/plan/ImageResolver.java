package dev.driftline.mode.swarm.plan;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Set;

/** Asks registries what their tags stand for. */
public interface ImageResolver {
  /** For a recorded host, which can ask nobody. */
  ImageResolver NONE = _ -> Map.of();

  /** The engine's answer for each image, or a {@code message} that says why there is none. */
  Map<String, JsonNode> resolve(Set<String> images);
}
