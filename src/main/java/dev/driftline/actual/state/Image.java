package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import java.util.List;
import java.util.Optional;

/**
 * An image's inspect output. In the containerd store its ID is that of an index, which lists a
 * manifest for each platform, and changes with every build.
 */
public record Image(JsonNode json) {

  public String id() {
    return Json.text(json.path("Id"));
  }

  /** The defaults that it gives its containers. */
  public JsonNode config() {
    return json.path("Config");
  }

  /** Empty when the label is absent. */
  public String label(String key) {
    return Json.text(config().path("Labels").path(key));
  }

  public List<String> repoDigests() {
    return Json.strings(json.path("RepoDigests"));
  }

  /** Those of the platforms that the host has. */
  public List<JsonNode> manifests() {
    return json.path("Manifests")
        .valueStream()
        .filter(each ->
            each.path("Kind").asText().equals("image") && each.path("Available").asBoolean())
        .toList();
  }

  /** Whether the container runs this very content, under whatever ID. */
  public boolean isRunBy(Container container) {
    return id().equals(container.imageId()) || manifestOf(container).isPresent();
  }

  /** With the defaults of the container's own platform. */
  Image asRunBy(Container container) {
    return manifestOf(container)
        .filter(manifest -> manifest.has("Config"))
        .map(manifest ->
            new Image(json.<ObjectNode>deepCopy().set("Config", manifest.path("Config"))))
        .orElse(this);
  }

  /** That of the manifest that the engine prefers. */
  public Platform platform() {
    return new Platform(
        Json.text(json.path("Os")),
        Json.text(json.path("Architecture")),
        Json.text(json.path("Variant")));
  }

  /** Whether the host has it for a platform, as written. Any will do for an empty one. */
  public boolean runsOn(String platform) {
    return platform.isEmpty()
        || platform().satisfies(Platform.parse(platform))
        || manifestFor(Platform.parse(platform)).isPresent();
  }

  /** The digest of a platform's manifest, or with none the ID. */
  public String contentDigest(String platform) {
    return manifestFor(platform.isEmpty() ? platform() : Platform.parse(platform))
        .or(() -> manifests().stream().filter(_ -> manifests().size() == 1).findFirst())
        .map(manifest -> manifest.path("ID").asText())
        .orElse(id());
  }

  private Optional<JsonNode> manifestFor(Platform wanted) {
    return manifests().stream()
        .filter(each -> Platform.of(each.at("/ImageData/Platform")).satisfies(wanted))
        .findFirst();
  }

  private Optional<JsonNode> manifestOf(Container container) {
    return manifests().stream()
        .filter(each -> each.path("ID").asText().equals(container.contentDigest()))
        .findFirst();
  }
}
