package dev.driftline.actual.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.HostFile;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.Slashes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the engine what containers wrote, and a helper container how large data is. */
public record LiveDataProbe(Engine engine, HostFiles hostFiles, boolean readOnly)
    implements DataProbe {
  /** More changes than this are not all empty folders. */
  private static final int MOST_LOOKED_AT = 300;

  private static final Duration LIMIT = Duration.ofMinutes(10);
  private static final Pattern UPPER =
      Pattern.compile("(?m)^(?:\\S+ ){4}/ .* - overlay .*upperdir=(/[^,\\s\\\\]+)(,|$)");

  @Override
  public Layer layer(Container container, Predicate<String> others) {
    List<String> mounts =
        Stream.concat(
                container.mounts().valueStream().map(mount -> mount.path("Destination").asText()),
                Json.stringMap(container.hostConfig().path("Tmpfs")).keySet().stream())
            .toList();
    if (container.hostConfig().path("ReadonlyRootfs").asBoolean()
        || container.status().equals("created")) {
      return NONE.layer(container, others);
    }
    JsonNode changes =
        engine.stream(
            ApiCall.get(ApiPath.of("/containers/{}/changes", container.id())).within(LIMIT),
            body -> Json.parse(body.readAllBytes()));
    Layer layer =
        Layer.of(
            container.id(),
            changes,
            others.or(path -> mounts.stream().anyMatch(mount -> Slashes.within(path, mount))),
            paths -> holdNothing(folder(container), paths));
    return layer.files().isEmpty() ? layer : layer.lyingIn(folder(container));
  }

  @Override
  public Map<String, HostFile> stat(Set<String> paths) {
    return hostFiles.read(paths, Set.of());
  }

  @Override
  public Optional<Measures> measure(List<DataSource> sources, List<Layer> layers, long limit) {
    if (readOnly) {
      return Optional.empty();
    }
    // A new anonymous volume lies on the disk where the backup would.
    List<ObjectNode> mounts = new ArrayList<>(List.of(DataSource.volume("").at("/backup", true)));
    List<String> command = new ArrayList<>(List.of("measure", Long.toString(limit >> 10)));
    Map<Integer, List<String>> lists = new HashMap<>();
    Consumer<DataSource> add =
        source -> {
          command.add(Integer.toString(mounts.size()));
          mounts.add(source.at("/data/" + mounts.size(), false));
        };
    sources.forEach(add);
    for (Layer layer : layers) {
      String folder = layer.folder();
      if (folder != null) {
        lists.put(mounts.size(), layer.roots());
        add.accept(DataSource.bind(folder));
      }
    }
    Iterator<String> lines =
        new Helper(engine, null)
            .lines(new Helper.Task(command, mounts, lists, List.of()), Progress.NONE)
            .iterator();
    try {
      long free = Long.parseLong(lines.next()) << 10;
      List<Size> sizes = new ArrayList<>();
      sources.forEach(_ -> sizes.add(size(lines.next())));
      layers.forEach(
          layer -> sizes.add(layer.folder() == null ? wholeSize(layer) : size(lines.next())));
      return Optional.of(new Measures(free, sizes));
    } catch (NumberFormatException | NoSuchElementException e) {
      throw new DriftlineException("The host's df and du gave no usable answer.", e);
    }
  }

  private static Size size(String line) {
    int space = line.lastIndexOf(' ');
    return new Size(
        Long.parseLong(line.substring(space + 1)) << 10, line.substring(0, Math.max(0, space)));
  }

  private Size wholeSize(Layer layer) {
    return new Size(
        engine
            .get(ApiPath.of("/containers/{}/json", layer.containerId()).with("size", "1"))
            .path("SizeRw")
            .asLong(),
        "");
  }

  /**
   * Podman's layers hold only the metadata of some files, and the containerd store names a layer
   * only while it is mounted.
   */
  private @Nullable String folder(Container container) {
    if (engine.handshake().podman()) {
      return null;
    }
    String named = container.json().at("/GraphDriver/Data/UpperDir").textValue();
    if (named != null || !container.running()) {
      return named;
    }
    String path = "/proc/" + container.state().path("Pid").asLong() + "/mountinfo";
    String table = Objects.requireNonNull(hostFiles.read(Set.of(), Set.of(path)).get(path)).bytes();
    return table == null || !table.contains(container.id())
        ? null
        : UPPER.matcher(table).results().map(match -> match.group(1)).findFirst().orElse(null);
  }

  private Set<String> holdNothing(@Nullable String folder, Set<String> paths) {
    if (folder == null || paths.size() > MOST_LOOKED_AT) {
      return Set.of();
    }
    Map<String, HostFile> found =
        stat(paths.stream().map(path -> folder + path).collect(Collectors.toSet()));
    // A link is followed on the host, and so ends in another path.
    return paths.stream()
        .filter(path -> {
          HostFile file = found.getOrDefault(folder + path, HostFile.ABSENT);
          return file.exists()
              && file.type() != HostFile.Type.FILE
              && file.detail().endsWith(folder.substring(folder.lastIndexOf('/')) + path);
        })
        .collect(Collectors.toSet());
  }
}
