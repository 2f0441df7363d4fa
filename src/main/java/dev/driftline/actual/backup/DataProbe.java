package dev.driftline.actual.backup;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.HostFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Looks at the data that a plan would put at risk. It changes nothing. */
public interface DataProbe {
  /** For a host that cannot be asked, such as a recorded one. */
  DataProbe NONE =
      new DataProbe() {
        @Override
        public Layer layer(Container container, Predicate<String> others) {
          return new Layer(container.id(), List.of(), List.of(), null);
        }

        @Override
        public Map<String, HostFile> stat(Set<String> paths) {
          return paths.stream()
              .collect(Collectors.toMap(path -> path, _ -> HostFile.unknown("it was not read")));
        }

        @Override
        public Optional<Measures> measure(
            List<DataSource> sources, List<Layer> layers, long limit) {
          return Optional.empty();
        }
      };

  /** {@code bytes} is a lower bound once it is over the limit. */
  record Size(long bytes, String fileSystem) {}

  /** {@code sizes} has those of the sources, and then those of the layers. */
  record Measures(long freeBytes, List<Size> sizes) {}

  /** {@code others} tells the paths that do not count, beside the container's mounts. */
  Layer layer(Container container, Predicate<String> others);

  Map<String, HostFile> stat(Set<String> paths);

  /** Empty where no helper may run. Throws if it fails. */
  Optional<Measures> measure(List<DataSource> sources, List<Layer> layers, long limit);
}
