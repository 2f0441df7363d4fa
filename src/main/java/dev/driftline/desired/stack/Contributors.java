package dev.driftline.desired.stack;

import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.generate.Generation;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Finds the files and generators that have a say in each service. */
public record Contributors(Project project, Generation generation, Path folder) {
  public Map<String, List<String>> byService() {
    Map<String, List<String>> byService = new TreeMap<>();
    project
        .services()
        .forEachEntry((name, _) -> {
          Set<Path> files = project.provenance().files(List.of("services", name));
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
