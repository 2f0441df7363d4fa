package dev.driftline.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.compose.Project;
import dev.driftline.generate.Generation;
import dev.driftline.model.Origin;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the files and generators that have a say in each service. */
record Contributors(Project project, Generation generation, Path folder) {
  Map<String, List<String>> byService() {
    Map<String, List<String>> byService = new TreeMap<>();
    project
        .model()
        .path("services")
        .forEachEntry((name, service) -> {
          Set<Path> files = new HashSet<>();
          collect(service, List.of("services", name), files);
          // Files first, and then the generators, as they merge.
          byService.put(
              name,
              files.stream()
                  .sorted(
                      Comparator.comparing((Path file) -> !file.isAbsolute())
                          .thenComparing(file -> file))
                  .map(this::name)
                  .toList());
        });
    return byService;
  }

  private void collect(JsonNode node, List<String> path, Set<Path> files) {
    project.provenance().origin(path).ifPresent(origin -> files.add(origin.file()));
    node.forEachEntry((key, child) -> collect(child, under(path, key), files));
    for (int index = 0; node.isArray() && index < node.size(); index++) {
      collect(node.get(index), under(path, Integer.toString(index)), files);
    }
  }

  private static List<String> under(List<String> path, String key) {
    return Stream.concat(path.stream(), Stream.of(key)).toList();
  }

  private String name(Path file) {
    Origin origin = new Origin(file, 0);
    Path real = generation.inFiles(origin).file();
    return generation
        .generatorOf(origin)
        .orElseGet(() ->
            (Objects.equals(real.getRoot(), folder.getRoot()) ? folder.relativize(real) : real)
                .toString());
  }
}
