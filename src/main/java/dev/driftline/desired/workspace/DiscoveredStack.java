package dev.driftline.desired.workspace;

import dev.driftline.base.StackId;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A folder that a source's {@code paths} match. It runs on that source's hosts. */
record DiscoveredStack(Source source, Path folder) {
  /** By stack name. Two folders may share a name as long as they share no host. */
  static Map<String, List<DiscoveredStack>> in(Collection<Source> sources) {
    Map<String, List<DiscoveredStack>> byName = new LinkedHashMap<>();
    for (Source source : sources) {
      for (Path folder : source.discovered()) {
        byName
            .computeIfAbsent(Source.nameOf(folder), _ -> new ArrayList<>())
            .add(new DiscoveredStack(source, folder));
      }
    }
    return byName;
  }

  /** The one for a host, among those found under one name. */
  static DiscoveredStack on(String host, List<DiscoveredStack> found, Setting stack) {
    List<DiscoveredStack> here =
        found.stream().filter(one -> one.source.hosts().contains(host)).toList();
    List<DiscoveredStack> fitting = here.isEmpty() ? found : here;
    List<Path> folders = fitting.stream().map(DiscoveredStack::folder).distinct().toList();
    if (folders.size() > 1) {
      throw stack.fault(
          "both %s and %s would be %s. Declare that stack under \"stacks\", with its \"path\"."
              .formatted(folders.get(0), folders.get(1), new StackId(stack.key(), host)));
    }
    return fitting.getFirst();
  }
}
