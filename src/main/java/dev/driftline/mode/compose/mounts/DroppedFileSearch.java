package dev.driftline.mode.compose.mounts;

import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Labelled;
import dev.driftline.base.Lists;
import dev.driftline.base.Slashes;
import dev.driftline.desired.compose.load.Discovery;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.OutsideSource;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.mode.compose.check.DroppedFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the files that a stack's containers name in their labels, and that it no longer loads. */
public record DroppedFileSearch(Project project, SourceFiles source) {
  public List<DroppedFile> among(List<? extends Labelled> members) {
    Map<List<String>, List<Labelled>> byLabels =
        members.stream()
            .collect(
                Collectors.groupingBy(
                    container -> ComposeLabels.PLACE.stream().map(container::label).toList(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    Map<String, DroppedFile> found = new LinkedHashMap<>();
    byLabels
        .values()
        .forEach(containers ->
            Stream.of(ComposeLabels.CONFIG_FILES, ComposeLabels.ENVIRONMENT_FILE)
                .flatMap(label -> in(label, containers))
                .forEach(file ->
                    found.merge(
                        file.path(),
                        file,
                        (one, other) ->
                            new DroppedFile(
                                one.path(),
                                one.label(),
                                one.name(),
                                one.inSource(),
                                Lists.concat(one.containers(), other.containers())))));
    return List.copyOf(found.values());
  }

  private Stream<DroppedFile> in(String label, List<Labelled> containers) {
    Labelled container = containers.getFirst();
    boolean compose = label.equals(ComposeLabels.CONFIG_FILES);
    List<String> listed = List.of(container.label(label).split(",", -1));
    return listed.stream()
        .filter(path -> !path.isEmpty() && !path.equals("-"))
        .flatMap(path -> {
          try {
            Path named = Path.of(path);
            Path folder = Path.of(container.label(ComposeLabels.WORKING_DIR));
            Path here =
                project
                    .directory()
                    .resolve(
                        folder.isAbsolute() == named.isAbsolute()
                            ? folder.relativize(named)
                            : named)
                    .normalize();
            if (isLoaded(here, compose) || isLoaded(named, compose)) {
              return Stream.empty();
            }
            Optional<Path> inSource = Stream.of(here, named).filter(this::holds).findFirst();
            // A manager may have written the main file under another of Compose's default names.
            boolean main =
                compose
                    && path.equals(listed.getFirst())
                    && Discovery.MAIN_NAMES.stream()
                        .map(project.directory()::resolve)
                        .anyMatch(here::equals);
            return main && !holds(here)
                ? Stream.empty()
                : Stream.of(
                    new DroppedFile(
                        path,
                        label,
                        Slashes.relative(project.directory(), inSource.orElse(here)),
                        inSource.isPresent(),
                        containers));
          } catch (IllegalArgumentException e) {
            return Stream.empty(); // a path of another operating system
          }
        });
  }

  private boolean isLoaded(Path file, boolean compose) {
    List<Path> loaded =
        compose
            ? project.files()
            : (project.envFiles().isEmpty()
                ? List.of(project.directory().resolve(".env"))
                : project.envFiles());
    // A file outside the stack's folder has no known place on the host, so only its name can tell.
    return loaded.contains(file)
        || (compose && project.provenance().files(List.of()).contains(file))
        || loaded.stream()
            .anyMatch(own ->
                !own.startsWith(project.directory())
                    && !(compose && holds(file))
                    && Objects.equals(own.getFileName(), file.getFileName()));
  }

  private boolean holds(Path file) {
    try {
      return file.isAbsolute() && source.isFile(file);
    } catch (OutsideSource e) {
      return false;
    }
  }
}
