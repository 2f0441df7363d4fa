package dev.driftline.actual.read;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.HostDisk;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveFile;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads one host, live or from a snapshot. Each method fails with an {@link EngineException}. */
public interface HostReader {
  Inventory inventory();

  /** Leaves out those that the host lacks. */
  Map<String, Image> images(Set<String> referencesOrIds);

  /**
   * What these containers run. Where a rebuild has taken an image's ID, its name may still lead to
   * it.
   */
  default Map<String, Image> imagesOf(List<Container> containers) {
    Map<String, Image> found =
        new HashMap<>(
            images(containers.stream().map(Container::imageId).collect(Collectors.toSet())));
    found.putAll(
        images(
            containers.stream()
                .filter(container -> !found.containsKey(container.imageId()))
                .map(Container::image)
                .collect(Collectors.toSet())));
    return Map.copyOf(found);
  }

  Map<FileKey, LiveFile> files(Set<FileKey> keys);

  /** The host's own files, with their content. */
  Map<String, HostFile> hostFiles(Set<String> paths);

  /** These paths, and all that these containers have mounted. */
  HostDisk disk(Collection<Container> containers, Set<String> paths);
}
