package dev.driftline.compare;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The file, the container or the defaults, in the shape of a create request with a name. */
final class Side {
  /** The catalogue's few, each parsed once. */
  private static final Map<String, JsonPointer> PLACES = new ConcurrentHashMap<>();

  private final Scene scene;
  private final ObjectNode body;
  private @Nullable Map<String, Mount> mounts;
  private @Nullable Map<String, JsonNode> endpoints;

  Side(Scene scene, ObjectNode body) {
    this.scene = scene;
    this.body = body;
  }

  Scene scene() {
    return scene;
  }

  @SuppressWarnings("ReferenceEquality") // a scene has exactly one of each side
  boolean isLive() {
    return this == scene.live();
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isDesired() {
    return this == scene.desired();
  }

  JsonNode at(String place) {
    return body.at(PLACES.computeIfAbsent(place, JsonPointer::compile));
  }

  JsonNode at(JsonPointer place) {
    return body.at(place);
  }

  JsonNode host(String key) {
    return body.path("HostConfig").path(key);
  }

  /** By target. */
  Map<String, Mount> mounts() {
    if (mounts == null) {
      mounts = MountReader.read(this);
    }
    return mounts;
  }

  /** By the network's name. */
  Map<String, JsonNode> endpoints() {
    if (endpoints == null) {
      endpoints = Endpoints.read(this);
    }
    return endpoints;
  }
}
