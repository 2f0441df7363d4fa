package dev.driftline.desired.stack;

import dev.driftline.base.InputException;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.GitInclude;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps what a repository adds through {@code include} or {@code extends} away from this computer's
 * files.
 */
public record IncludedPaths(Project project) {
  /** Throws at the first key that breaks a rule. */
  public void check() {
    Map<String, Path> mounted = new HashMap<>();
    project
        .services()
        .forEachEntry((name, service) -> {
          List<String> build = List.of("services", name, "build");
          if (service.has("build")
              && project.provenance().files(build).stream()
                      .map(GitInclude::rootOf)
                      .distinct()
                      .count()
                  > 1) {
            throw new InputException(
                project.origin(build),
                "a build that comes from an included repository cannot be merged with one from elsewhere.");
          }
          for (int at = 0; at < service.path("security_opt").size(); at++) {
            List<String> option = List.of("services", name, "security_opt", Integer.toString(at));
            if (rootOf(option).isPresent()
                && service
                    .path("security_opt")
                    .path(at)
                    .asText()
                    .matches("(?s)seccomp[=:](?!(unconfined|builtin)$).*")) {
              throw new InputException(
                  project.origin(option),
                  "an included repository cannot name a seccomp profile, which would be read on this computer.");
            }
          }
          for (int at = 0; at < service.path("volumes").size(); at++) {
            claim(List.of("services", name, "volumes", Integer.toString(at), "source"), mounted);
          }
        });
    for (String section : List.of("secrets", "configs")) {
      project
          .model()
          .path(section)
          .forEachEntry((name, definition) -> {
            List<String> file = List.of(section, name, "file");
            if (definition.has("file") && rootOf(file).isPresent()) {
              GitInclude.confined(
                  project.provenance().localPath(file).orElse(Path.of("/")).normalize(),
                  project.origin(file),
                  project.directory());
              claim(file, mounted);
            }
          });
    }
  }

  /** A repository's files have one place on the host, whatever the ref. */
  private void claim(List<String> key, Map<String, Path> mounted) {
    project
        .provenance()
        .localPath(key)
        .ifPresent(path ->
            GitInclude.placeOnHost(path)
                .filter(place -> !mounted.computeIfAbsent(place, _ -> path).equals(path))
                .ifPresent(_ -> {
                  throw new InputException(
                      project.origin(key),
                      "this file is mounted from two refs of one repository. Use one ref for both.");
                }));
  }

  private Optional<Path> rootOf(List<String> key) {
    return GitInclude.rootOf(project.origin(key).file());
  }
}
