package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A container's inspect output. Its ID and name are kept at hand, as every search goes by them. */
public record Container(JsonNode json, String id, String name) implements Labelled {
  public Container(JsonNode json) {
    this(json, Json.text(json.path("Id")), unrooted(Json.text(json.path("Name"))));
  }

  public String shortId() {
    return id().substring(0, Math.min(12, id().length()));
  }

  private static String unrooted(String name) {
    return name.startsWith("/") ? name.substring(1) : name;
  }

  @Override
  public JsonNode labelsNode() {
    return config().path("Labels");
  }

  public JsonNode config() {
    return json.path("Config");
  }

  public JsonNode hostConfig() {
    return json.path("HostConfig");
  }

  public JsonNode state() {
    return json.path("State");
  }

  public JsonNode mounts() {
    return json.path("Mounts");
  }

  /** Its endpoints, by network name. */
  public JsonNode endpoints() {
    return json.path("NetworkSettings").path("Networks");
  }

  /**
   * What it listens on now: by port and protocol inside, the addresses and ports on the host.
   * Between two restarts, what it is about to take again.
   */
  public JsonNode publishedPorts() {
    return status().equals("restarting")
        ? hostConfig().path("PortBindings")
        : json.path("NetworkSettings").path("Ports");
  }

  /** The reference that it was created from. */
  public String image() {
    return Json.text(config().path("Image"));
  }

  public String imageId() {
    return Json.text(json.path("Image"));
  }

  /**
   * What it runs: in the containerd store the digest of a manifest, and elsewhere the image's ID.
   */
  public String contentDigest() {
    return json.path("ImageManifestDescriptor").path("digest").asText(imageId());
  }

  public boolean runsSameImageAs(Container other) {
    boolean byManifest = (hasManifest() && other.hasManifest());
    return byManifest
        ? contentDigest().equals(other.contentDigest())
        : imageId().equals(other.imageId());
  }

  private boolean hasManifest() {
    return json.hasNonNull("ImageManifestDescriptor");
  }

  /** Only the containerd store tells. */
  public Optional<Platform> platform() {
    return Optional.of(json.at("/ImageManifestDescriptor/platform"))
        .filter(JsonNode::isObject)
        .map(Platform::of);
  }

  /** The engine's word: created, running, paused, restarting, exited, removing or dead. */
  public String status() {
    return Json.text(state().path("Status"));
  }

  /** True also while it is paused or between restarts. */
  public boolean running() {
    return state().path("Running").asBoolean();
  }

  public int exitCode() {
    return state().path("ExitCode").asInt();
  }

  /** starting, healthy or unhealthy; empty without a health check. */
  public String healthStatus() {
    String status = Json.text(state().at("/Health/Status"));
    // After a pause the engine says unhealthy until the next check, although none has failed.
    return status.equals("unhealthy")
            && status().equals("running")
            && state().at("/Health/FailingStreak").asInt(1) == 0
        ? "starting"
        : status;
  }

  public int restartCount() {
    return json.path("RestartCount").asInt();
  }

  /** The volumes that it mounts, anonymous ones included. */
  public List<String> volumeNames() {
    return mounts()
        .valueStream()
        .map(mount -> Json.text(mount.path("Name")))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /** Its Compose service; empty without one. */
  public String service() {
    return label(ComposeLabels.SERVICE);
  }

  /** Its replica number, from 1. */
  public int number() {
    return labelsNode().path(ComposeLabels.NUMBER).asInt(1);
  }

  public Instant created() {
    return Timestamps.read(json.path("Created"));
  }

  public Instant started() {
    return Timestamps.read(state().path("StartedAt"));
  }

  @Override
  public String toString() {
    return name(); // the JSON holds secrets
  }
}
