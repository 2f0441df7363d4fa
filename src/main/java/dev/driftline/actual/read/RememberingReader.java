package dev.driftline.actual.read;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.HostDisk;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveFile;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a host once, and asks for nothing twice, nor for what an earlier read still knows. */
public final class RememberingReader implements HostReader {

  private final EngineReader engine;
  private final HostFiles disk;
  private final Map<String, HostFile> paths = new ConcurrentHashMap<>();
  private final Stale stale;
  private final Map<String, Optional<Image>> images = new ConcurrentHashMap<>();
  private final Map<FileKey, LiveFile> files = new ConcurrentHashMap<>();
  private volatile @Nullable Inventory earlier;
  private volatile @Nullable Inventory inventory;

  public RememberingReader(Engine engine, HostFiles disk) {
    this(new EngineReader(engine), disk, Stale.EVERYTHING);
  }

  private RememberingReader(EngineReader engine, HostFiles disk, Stale stale) {
    this.engine = engine;
    this.disk = disk;
    this.stale = stale;
  }

  /** For the next read. If this one failed or is still under way, that one starts afresh. */
  public RememberingReader next(Stale since) {
    RememberingReader next = new RememberingReader(engine, disk, since);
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
    Map<FileKey, LiveFile> found =
        new HashMap<>(
            binds()
                .files(
                    without(keys, files.keySet()),
                    Objects.requireNonNullElseGet(inventory, this::inventory)));
    files.putAll(found);
    for (FileKey key : keys) {
      found.computeIfAbsent(key, files::get);
    }
    return found;
  }

  @Override
  public Map<String, HostFile> hostFiles(Set<String> wanted) {
    return read(Set.of(), wanted);
  }

  @Override
  public HostDisk disk(Collection<Container> containers, Set<String> wanted) {
    return binds().disk(containers, wanted);
  }

  private Binds binds() {
    return new Binds(engine.engine(), this::read);
  }

  /** No event tells of a change on the disk, so these are kept for this read alone. */
  private Map<String, HostFile> read(Set<String> wanted, Set<String> content) {
    Set<String> unread =
        content.stream()
            .filter(path -> {
              HostFile known = paths.get(path);
              return known == null || (known.type() == HostFile.Type.FILE && known.bytes() == null);
            })
            .collect(Collectors.toSet());
    paths.putAll(disk.read(without(wanted, paths.keySet()), unread));
    return Stream.concat(wanted.stream(), content.stream())
        .distinct()
        .collect(Collectors.toMap(path -> path, paths::get));
  }

  private static <T> Set<T> without(Set<T> asked, Set<T> known) {
    return asked.stream().filter(each -> !known.contains(each)).collect(Collectors.toSet());
  }
}
