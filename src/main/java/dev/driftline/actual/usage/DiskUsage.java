package dev.driftline.actual.usage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.EngineReads;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.Json;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The engine's account of its disk, as {@code docker system df} gets it. Sizes are in bytes. */
public record DiskUsage(JsonNode json) {
  /** The engine walks every volume and every container's own files. */
  private static final Duration LIMIT = Duration.ofMinutes(10);

  /**
   * One image on the disk.
   *
   * @param digests by which registries serve it, each after its repository
   * @param ownBytes without the layers that other images share
   */
  public record StoredImage(
      String id, List<String> tags, List<String> digests, long ownBytes, boolean helper) {
    public String shortId() {
      return id.replaceFirst("^(?:sha256:)?(.{0,12}).*", "$1");
    }
  }

  public static DiskUsage read(EngineReads engine) {
    return read(engine, ApiPath.of("/system/df"));
  }

  /** Much quicker, on an engine that can leave the rest out. */
  public static DiskUsage ofImagesAndCache(EngineReads engine) {
    return read(engine, ApiPath.of("/system/df").with("type", "image").with("type", "build-cache"));
  }

  private static DiskUsage read(EngineReads engine, ApiPath path) {
    return new DiskUsage(engine.json(ApiCall.get(path).within(LIMIT)));
  }

  public List<StoredImage> images() {
    return json.path("Images")
        .valueStream()
        .map(image ->
            new StoredImage(
                Json.text(image.path("Id")),
                named(image.path("RepoTags")),
                named(image.path("RepoDigests")),
                Math.max(
                    0,
                    image.path("Size").asLong() - Math.max(0, image.path("SharedSize").asLong())),
                image.path("Labels").has(DriftlineLabels.HELPER)))
        .toList();
  }

  /** Of all images, with each layer counted once. */
  public long imageBytes() {
    return json.path("LayersSize").asLong();
  }

  public List<Volume> volumes() {
    return json.path("Volumes")
        .valueStream()
        .map(Volume::new)
        .sorted(Comparator.comparing(Volume::name))
        .toList();
  }

  /** Null for a volume whose driver does not tell. */
  public static @Nullable Long bytes(Volume volume) {
    long size = volume.json().at("/UsageData/Size").asLong(-1);
    return size < 0 ? null : size;
  }

  /** By container ID, what it wrote outside its mounts. */
  public Map<String, Long> ownFiles() {
    return json.path("Containers")
        .valueStream()
        .collect(
            Collectors.toMap(
                each -> each.path("Id").asText(), each -> each.path("SizeRw").asLong(), Math::max));
  }

  /** Without what is also a layer of an image. */
  public long cacheBytes() {
    return unsharedCache().mapToLong(entry -> entry.path("Size").asLong()).sum();
  }

  /** What {@code docker builder prune} would free. */
  public long unusedCacheBytes() {
    return unsharedCache()
        .filter(entry ->
            !entry.path("InUse").asBoolean()
                && !entry.path("Type").asText().matches("internal|frontend"))
        .mapToLong(entry -> entry.path("Size").asLong())
        .sum();
  }

  private Stream<JsonNode> unsharedCache() {
    return json.path("BuildCache").valueStream().filter(entry -> !entry.path("Shared").asBoolean());
  }

  private static List<String> named(JsonNode names) {
    return Json.strings(names).stream()
        .filter(name -> !name.startsWith("<none>"))
        .sorted()
        .toList();
  }
}
