package dev.driftline.actual.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.actual.engine.Archives;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.MountTable;
import dev.driftline.actual.state.BindMount;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.HostDisk;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.base.Slashes;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads what containers have mounted from their host. To hand over any file of a container, the
 * engine first creates each bind source that is missing, so it is asked only where none is.
 *
 * @param hostFiles answers as {@link HostFiles#read} does
 */
record Binds(Engine engine, BiFunction<Set<String>, Set<String>, Map<String, HostFile>> hostFiles) {
  private static final String OWN_TABLE = "/proc/self/mountinfo";
  private static final Pattern CONTAINER_ID = Pattern.compile("[0-9a-f]{64}");

  HostDisk disk(Collection<Container> containers, Set<String> more) {
    Set<String> paths = new HashSet<>(more);
    Set<String> tables = new HashSet<>();
    for (Container container : containers) {
      for (BindMount bind : onDisk(container)) {
        paths.add(bind.source());
        if (container.running()) {
          tables.addAll(List.of(OWN_TABLE, tableOf(container)));
        }
      }
    }
    Map<String, HostFile> found = hostFiles.apply(paths, tables);
    HostDisk disk =
        new HostDisk(
            paths.stream()
                .collect(
                    Collectors.toMap(
                        path -> path,
                        path -> Objects.requireNonNull(found.get(path)).withBytes(null))),
            new HashMap<>());
    MountTable host = table(found.get(OWN_TABLE));
    for (Container container : containers.stream().filter(Container::running).toList()) {
      MountTable own = table(found.get(tableOf(container)));
      for (BindMount bind : onDisk(container)) {
        HostFile source = disk.path(bind.source());
        FileKey key = new FileKey(container.id(), bind.target());
        if (source.exists()) {
          (isOf(own, container)
                  ? own.shows(bind.target(), host, source.detail())
                  : Optional.<Boolean>empty())
              .or(() -> Optional.of(!source.born().isAfter(container.started())))
              .ifPresent(current ->
                  disk.mounts()
                      .put(
                          key,
                          current
                              ? HostDisk.Mounted.CURRENT
                              : replaced(key, source, isIntact(container, disk::path))));
        }
      }
    }
    return disk;
  }

  Map<FileKey, LiveFile> files(Set<FileKey> keys, Inventory host) {
    Map<String, Container> containers = new HashMap<>();
    host.containers().forEach(container -> containers.put(container.id(), container));
    Map<String, List<FileKey>> byContainer =
        keys.stream().collect(Collectors.groupingBy(FileKey::containerId));
    containers.keySet().retainAll(byContainer.keySet());
    HostDisk sources =
        new HostDisk(
            hostFiles.apply(
                containers.values().stream()
                    .flatMap(each -> onDisk(each).stream())
                    .map(BindMount::source)
                    .collect(Collectors.toSet()),
                Set.of()),
            Map.of());
    Set<FileKey> safe = new HashSet<>(keys);
    Map<FileKey, LiveFile> files = new HashMap<>();
    containers.forEach((id, container) -> {
      if (!isIntact(container, sources::path)) {
        List<FileKey> own = byContainer.getOrDefault(id, List.of());
        own.forEach(safe::remove);
        files.putAll(fromTheHost(own, container, sources));
      }
    });
    files.putAll(new EngineReader(engine).files(safe));
    return files;
  }

  private Map<FileKey, LiveFile> fromTheHost(
      List<FileKey> keys, Container container, HostDisk sources) {
    Map<FileKey, BindMount> binds = new HashMap<>();
    keys.forEach(key ->
        onDisk(container).stream()
            .filter(bind -> Slashes.within(key.path(), bind.target()))
            .max(Comparator.comparingInt(bind -> bind.target().length()))
            .ifPresent(bind -> binds.put(key, bind)));
    BiFunction<FileKey, BindMount, String> below =
        (key, bind) -> key.path().substring(bind.target().length());
    Map<String, HostFile> found =
        hostFiles.apply(
            Set.of(),
            binds.entrySet().stream()
                .map(each -> each.getValue().source() + below.apply(each.getKey(), each.getValue()))
                .collect(Collectors.toSet()));
    Map<FileKey, LiveFile> files = new HashMap<>();
    keys.forEach(key ->
        files.put(
            key,
            new LiveFile.Unreadable("the engine would create any mounted path that is missing")));
    binds.forEach((key, bind) -> {
      String rest = below.apply(key, bind);
      files.put(
          key,
          asLiveFile(
              Objects.requireNonNull(found.get(bind.source() + rest)),
              sources.path(bind.source()).detail() + rest));
    });
    return files;
  }

  /**
   * A link that a service put into its folder must not lead the read to another file of the host.
   */
  private static LiveFile asLiveFile(HostFile file, String realPath) {
    return switch (file.type()) {
      case ABSENT -> new LiveFile.Absent();
      case UNKNOWN -> new LiveFile.Unreadable(file.detail());
      case FOLDER -> LiveFile.Unreadable.FOLDER;
      case FILE, OTHER ->
          file.bytes() == null || !file.detail().equals(realPath)
              ? new LiveFile.Unreadable("it is not a small, regular file")
              : new LiveFile.Present(
                  file.bytes(), file.mode(), file.uid(), file.gid(), file.modified());
    };
  }

  /** The engine refuses to open a container whose mount point no longer fits. */
  private HostDisk.Mounted replaced(FileKey key, HostFile source, boolean intact) {
    return intact
            && source.type() != HostFile.Type.OTHER
            && Archives.get(engine, key).equals(LiveFile.Unreadable.EMPTY_FOLDER)
        ? HostDisk.Mounted.RETYPED
        : HostDisk.Mounted.REPLACED;
  }

  /** Whether the engine would create nothing. It does not for a config or a secret. */
  private static boolean isIntact(Container container, Function<String, HostFile> paths) {
    Set<String> neverCreated =
        container
            .hostConfig()
            .path("Mounts")
            .valueStream()
            .filter(mount -> !mount.at("/BindOptions/CreateMountpoint").asBoolean())
            .map(mount -> mount.path("Target").asText())
            .collect(Collectors.toSet());
    return onDisk(container).stream()
        .allMatch(bind -> {
          HostFile source = paths.apply(bind.source());
          return source.exists()
              || (source.type() == HostFile.Type.UNKNOWN && neverCreated.contains(bind.target()));
        });
  }

  private static List<BindMount> onDisk(Container container) {
    return BindMount.of(container).stream()
        .filter(bind -> BindMount.isOnDisk(bind.source()))
        .toList();
  }

  private static String tableOf(Container container) {
    return "/proc/" + container.state().path("Pid").asLong() + "/mountinfo";
  }

  private static MountTable table(@Nullable HostFile file) {
    String bytes = file == null ? null : file.bytes();
    return MountTable.parse(
        bytes == null ? "" : new String(bytes.getBytes(StandardCharsets.ISO_8859_1), UTF_8));
  }

  /** Seen from another PID namespace, the container's number is some other process's. */
  private static boolean isOf(MountTable table, Container container) {
    return CONTAINER_ID
        .matcher(container.json().path("HostnamePath").asText())
        .results()
        .anyMatch(id -> table.mentions(id.group()));
  }
}
