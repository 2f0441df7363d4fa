package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The file, the container or the defaults, in the shape of a create request with a name. */
public final class Side {
  /** The catalogue's few, each parsed once. */
  private static final Map<String, JsonPointer> PLACES = new ConcurrentHashMap<>();

  private final Comparison comparison;
  private final ObjectNode body;
  private @Nullable Map<String, Mount> mounts;
  private @Nullable Map<String, JsonNode> endpoints;

  Side(Comparison comparison, ObjectNode body) {
    this.comparison = comparison;
    this.body = body;
  }

  public Comparison comparison() {
    return comparison;
  }

  @SuppressWarnings("ReferenceEquality") // a scene has exactly one of each side
  boolean isLive() {
    return this == comparison.live();
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isDesired() {
    return this == comparison.desired();
  }

  public JsonNode at(String place) {
    return body.at(PLACES.computeIfAbsent(place, JsonPointer::compile));
  }

  public JsonNode at(JsonPointer place) {
    return body.at(place);
  }

  JsonNode json() {
    return body;
  }

  public JsonNode host(String key) {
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
