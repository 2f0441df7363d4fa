package dev.driftline.engine;

import dev.driftline.live.FileKey;
import dev.driftline.live.Image;
import dev.driftline.live.Inventory;
import dev.driftline.live.LiveFile;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a host once, and asks for nothing twice, nor for what an earlier read still knows. */
public final class RememberingReader implements HostReader {
  private final EngineReader engine;
  private final Stale stale;
  private final Map<String, Optional<Image>> images = new ConcurrentHashMap<>();
  private final Map<FileKey, LiveFile> files = new ConcurrentHashMap<>();
  private volatile @Nullable Inventory earlier;
  private volatile @Nullable Inventory inventory;

  public RememberingReader(Engine engine) {
    this(new EngineReader(engine), Stale.EVERYTHING);
  }

  private RememberingReader(EngineReader engine, Stale stale) {
    this.engine = engine;
    this.stale = stale;
  }

  /** For the next read. If this one failed or is still under way, that one starts afresh. */
  public RememberingReader next(Stale since) {
    RememberingReader next = new RememberingReader(engine, since);
    if (inventory != null) {
      next.earlier = inventory;
      if (!since.has(Stale.Part.IMAGES)) {
        next.images.putAll(images);
      }
      if (!since.has(Stale.Part.FILES)) {
        next.files.putAll(files);
        next.files.keySet().removeIf(key -> since.containers().contains(key.containerId()));
      }
    }
    return next;
  }

  @Override
  public Inventory inventory() {
    Inventory known = earlier;
    earlier = null;
    Inventory read = known == null ? engine.inventory() : engine.inventory(known, stale);
    inventory = read;
    return read;
  }

  @Override
  public Map<String, Image> images(Set<String> referencesOrIds) {
    Set<String> unknown = without(referencesOrIds, images.keySet());
    Map<String, Image> read = engine.images(unknown);
    unknown.forEach(name -> images.put(name, Optional.ofNullable(read.get(name))));
    Map<String, Image> found = new HashMap<>();
    referencesOrIds.forEach(name ->
        images.getOrDefault(name, Optional.empty()).ifPresent(image -> found.put(name, image)));
    return found;
  }

  @Override
  public Map<FileKey, LiveFile> files(Set<FileKey> keys) {
    Map<FileKey, LiveFile> found = new HashMap<>(engine.files(without(keys, files.keySet())));
    files.putAll(found);
    for (FileKey key : keys) {
      found.computeIfAbsent(key, files::get);
    }
    return found;
  }

  private static <T> Set<T> without(Set<T> asked, Set<T> known) {
    return asked.stream().filter(each -> !known.contains(each)).collect(Collectors.toSet());
  }
}
