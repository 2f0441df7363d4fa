package dev.driftline.app.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.distribution.ImageRepository;
import dev.driftline.actual.distribution.Registries;
import dev.driftline.actual.distribution.RemoteImage;
import dev.driftline.actual.read.RecordedHost;
import dev.driftline.actual.state.Platform;
import dev.driftline.base.Hashes;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The demo's made-up releases. Each repository has the images of the snapshot, and {@code
 * registry.json} adds newer ones, as what they change in the config.
 */
final class DemoRegistries implements Registries {
  private static final long LAYER_BYTES = 48_000_000;
  private final Map<String, Map<String, RemoteImage>> repositories = new HashMap<>();

  DemoRegistries(List<RecordedHost> hosts, JsonNode releases) {
    hosts.stream()
        .flatMap(host -> Stream.ofNullable(host.state()))
        .flatMap(host -> host.images().values().stream())
        .forEach(image ->
            Json.strings(image.json().path("RepoTags"))
                .forEach(name -> add(name, image.id(), image.config(), Instant.EPOCH)));
    releases.forEachEntry((name, changes) -> {
      ObjectNode config = Json.object().set("Entrypoint", Json.array(List.of("entrypoint")));
      config.setAll((ObjectNode) changes.deepCopy());
      config.withArray("Env").add("PATH=/bin");
      add(name, "sha256:" + Hashes.sha256(name), config, Instant.now().minus(Duration.ofDays(2)));
    });
  }

  @Override
  public ImageRepository repository(ImageReference image, boolean insecure) {
    return new Repository(repositories.getOrDefault(image.repository(), Map.of()));
  }

  private void add(String name, String id, JsonNode config, Instant created) {
    ImageReference image = ImageReference.parse(name);
    repositories
        .computeIfAbsent(image.repository(), _ -> new HashMap<>())
        .put(
            image.tag(),
            new RemoteImage(
                id,
                Json.object().put("created", created.toString()).set("config", config),
                List.of(LAYER_BYTES)));
  }

  /** An image's ID stands for its digest too. */
  private record Repository(Map<String, RemoteImage> byTag) implements ImageRepository {
    @Override
    public List<String> tags() {
      return List.copyOf(byTag.keySet());
    }

    @Override
    public Optional<String> digest(String tag) {
      return Optional.ofNullable(byTag.get(tag)).map(RemoteImage::id);
    }

    @Override
    public Optional<String> select(String digest, Platform platform) {
      return Optional.of(digest);
    }

    @Override
    public RemoteImage image(String digest) {
      return byTag.values().stream()
          .filter(image -> image.id().equals(digest))
          .findFirst()
          .orElseThrow();
    }
  }
}
