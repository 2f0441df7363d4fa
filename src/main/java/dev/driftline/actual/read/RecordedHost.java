package dev.driftline.actual.read;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.EngineReads;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.HostDisk;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A host as it was once read. It has a {@code state}, or else the {@code error} that it gave.
 *
 * @param address for display only
 * @param activity the logs and measurements that a snapshot lacks, and the demo has
 */
public record RecordedHost(
    String name,
    String address,
    Instant readAt,
    @Nullable String error,
    @Nullable LiveHost state,
    @Nullable EngineReads activity)
    implements HostReader {
  public RecordedHost(
      String name,
      String address,
      Instant readAt,
      @Nullable String error,
      @Nullable LiveHost state) {
    this(name, address, readAt, error, state, null);
  }

  public RecordedHost with(EngineReads answers) {
    return new RecordedHost(name, address, readAt, error, state, answers);
  }

  @Override
  public Inventory inventory() {
    return recorded().inventory();
  }

  @Override
  public Map<String, Image> images(Set<String> referencesOrIds) {
    Map<String, Image> byName = new HashMap<>();
    recorded()
        .images()
        .forEach((askedAs, image) -> {
          Stream.of(
                  List.of(image.id()),
                  Json.strings(image.json().path("RepoTags")),
                  image.repoDigests())
              .flatMap(List::stream)
              .forEach(known -> byName.putIfAbsent(key(known), image));
          byName.put(key(askedAs), image);
        });
    return referencesOrIds.stream()
        .filter(asked -> byName.containsKey(key(asked)))
        .collect(Collectors.toMap(asked -> asked, asked -> byName.get(key(asked))));
  }

  @Override
  public Map<FileKey, LiveFile> files(Set<FileKey> keys) {
    Map<FileKey, LiveFile> files = recorded().files();
    LiveFile leftOut = new LiveFile.Unreadable("it is not in the snapshot");
    return keys.stream()
        .collect(Collectors.toMap(key -> key, key -> files.getOrDefault(key, leftOut)));
  }

  /** A snapshot holds no content of these. One that it did not look at counts as absent. */
  @Override
  public Map<String, HostFile> hostFiles(Set<String> paths) {
    return paths.stream()
        .collect(
            Collectors.toMap(
                path -> path,
                path ->
                    recorded().disk().paths().getOrDefault(path, HostFile.ABSENT).type()
                            == HostFile.Type.ABSENT
                        ? HostFile.ABSENT
                        : HostFile.unknown("it is not in the snapshot")));
  }

  @Override
  public HostDisk disk(Collection<Container> containers, Set<String> paths) {
    return recorded().disk();
  }

  private LiveHost recorded() {
    if (state == null) {
      throw new EngineException(
          Objects.requireNonNullElse(error, "The snapshot holds nothing for this host."));
    }
    return state;
  }

  /** One text for all spellings. Beside a digest, a tag means nothing. */
  private static String key(String name) {
    return ImageReference.tryParse(name)
        .map(image ->
            image.digest().isEmpty()
                ? image.canonical()
                : image.repository() + "@" + image.digest())
        .orElse(name);
  }
}
