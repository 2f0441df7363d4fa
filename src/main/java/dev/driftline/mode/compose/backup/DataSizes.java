package dev.driftline.mode.compose.backup;

import dev.driftline.actual.backup.DataProbe;
import dev.driftline.actual.backup.DataSource;
import dev.driftline.actual.backup.Layer;
import dev.driftline.actual.engine.Parallel;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.HostFile;
import dev.driftline.base.Amounts;
import dev.driftline.base.DriftlineException;
import dev.driftline.mode.compose.check.StackContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What exists of the data that a plan puts at risk, and how large it is. Each thing is asked for
 * once, however often the plan is drafted.
 */
public final class DataSizes {
  private final StackContext context;
  private final DataProbe probe;
  private final DataPlaces places;
  private final Map<String, HostFile> binds = new HashMap<>();
  private final Map<String, OwnFiles> layers = new ConcurrentHashMap<>();

  /** These are by a {@link DataSource}, or by a container's ID for its layer. */
  private final Map<Object, DataProbe.Size> sizes = new HashMap<>();

  private final Map<Object, String> faults = new ConcurrentHashMap<>();
  private long free = Long.MAX_VALUE;

  public DataSizes(StackContext context, DataProbe probe) {
    this.context = context;
    this.probe = probe;
    this.places = new DataPlaces(context.host());
  }

  /** Asks the host about all at once. */
  public void learn(List<DataMount> mounts, List<Container> containers) {
    Set<String> paths =
        mounts.stream()
            .filter(mount ->
                !mount.source().volume()
                    && mayCopy(mount)
                    && !binds.containsKey(mount.source().name()))
            .map(mount -> mount.source().name())
            .collect(Collectors.toSet());
    binds.putAll(probe.stat(paths));
    Parallel.map(
            containers.stream().filter(each -> !layers.containsKey(each.id())).toList(), this::list)
        .forEach(own -> layers.put(own.container().id(), own));

    List<DataSource> sources =
        mounts.stream()
            .filter(this::copies)
            .map(DataMount::source)
            .filter(source -> isUnknown(source) && places.networkDriver(source).isEmpty())
            .distinct()
            .toList();
    List<Layer> written =
        containers.stream()
            .map(this::ownFiles)
            .filter(own -> !own.isEmpty() && isUnknown(own.container().id()))
            .map(OwnFiles::layer)
            .toList();
    List<Object> keys =
        Stream.<Object>concat(sources.stream(), written.stream().map(Layer::containerId)).toList();
    try {
      if (!keys.isEmpty()) {
        probe
            .measure(sources, written, limit())
            .ifPresent(found -> {
              free = found.freeBytes();
              IntStream.range(0, keys.size())
                  .forEach(at -> sizes.put(keys.get(at), found.sizes().get(at)));
            });
      }
    } catch (DriftlineException e) {
      keys.forEach(key -> faults.put(key, "could not be measured (" + e.getMessage() + ")"));
    }
  }

  /** Whether it exists, is data, and is not skipped. */
  public boolean copies(DataMount mount) {
    if (mount.source().volume()) {
      return mayCopy(mount) && context.inventory().volume(mount.source().name()).isPresent();
    }
    HostFile file = binds.getOrDefault(mount.source().name(), HostFile.ABSENT);
    return mayCopy(mount)
        && switch (file.type()) {
          case FILE, FOLDER -> places.isData(DataSource.bind(file.detail()));
          case UNKNOWN -> true;
          case OTHER, ABSENT -> false;
        };
  }

  public OwnFiles ownFiles(Container container) {
    return Objects.requireNonNull(layers.get(container.id()));
  }

  public OptionalLong bytes(Object key) {
    DataProbe.Size size = sizes.get(key);
    return size != null ? OptionalLong.of(size.bytes()) : OptionalLong.empty();
  }

  /** Why it cannot be backed up after {@code planned} bytes of others, as the end of a sentence. */
  public Optional<String> obstacle(Object key, long planned) {
    DataProbe.Size size = sizes.getOrDefault(key, new DataProbe.Size(0, ""));
    return Optional.ofNullable(faults.get(key))
        .or(() ->
            (key instanceof DataSource source
                    ? places.networkDriver(source)
                    : Optional.<String>empty())
                .or(() -> Optional.of(size.fileSystem()).filter(DataPlaces::isNetwork))
                .map(driver -> "lies on a network driver (" + driver + ")"))
        .or(() ->
            Optional.of("is over the backup limit of " + Amounts.roughBytes(limit()))
                .filter(_ -> size.bytes() > limit()))
        // A tenth stays free, as services fail on a full disk.
        .or(() ->
            Optional.of(
                    "needs %s, and the host's disk has only %s to spare"
                        .formatted(
                            Amounts.roughBytes(size.bytes()),
                            Amounts.roughBytes(Math.max(0, free / 10 * 9 - planned))))
                .filter(_ -> planned + size.bytes() > free / 10 * 9));
  }

  private OwnFiles list(Container container) {
    try {
      return OwnFiles.of(container, context, probe);
    } catch (DriftlineException e) {
      faults.put(container.id(), "could not be listed (" + e.getMessage() + ")");
      return OwnFiles.of(container, context, DataProbe.NONE);
    }
  }

  private boolean mayCopy(DataMount mount) {
    return !context.config().backup().skip().contains(mount.target())
        && places.isData(mount.source());
  }

  private boolean isUnknown(Object key) {
    return !sizes.containsKey(key) && !faults.containsKey(key);
  }

  private long limit() {
    return context.config().backup().limit();
  }
}
