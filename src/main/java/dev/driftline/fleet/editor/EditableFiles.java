package dev.driftline.fleet.editor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.InputException;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.desired.workspace.StackConfig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the files of a stack that a person would edit: compose, env and mounted text files. */
record EditableFiles(StackRead read) {
  private static final int MOST_IN_A_FOLDER = 50;
  private static final int DEEPEST = 3;

  /** In a mounted folder, anything else is likely to be data. */
  private static final Pattern SETTINGS =
      Pattern.compile(
          "(?i)[^.].*\\.(conf|config|cfg|cnf|ini|env|properties|ya?ml|json|toml|xml|hcl|rules|template|tmpl|vcl|sh|sql|html|txt)|Caddyfile");

  /** Those of a stack that does not load are among them, as far as they are known. */
  List<Path> all() {
    StackFiles files = read.files();
    StackConfig config = read.config();
    Optional<Project> project = read.written();
    Stream<Path> named =
        (config.files().isEmpty() ? ComposeLoader.USUAL_FILES : config.files())
            .stream().map(config.folder()::resolve);
    return Stream.of(
            named,
            project.stream().flatMap(loaded -> loaded.files().stream()),
            project.stream()
                .flatMap(loaded -> loaded.provenance().files(List.of()).stream().sorted()),
            files.envFiles().stream(),
            project.stream()
                .flatMap(loaded -> loaded.provenance().privateValues().stream())
                .map(use -> use.origin().file())
                .sorted(),
            Stream.ofNullable(
                read.failure() instanceof InputException fault ? fault.origin().file() : null),
            project.stream().flatMap(this::mounted).flatMap(Mount::files))
        .flatMap(paths -> paths)
        .filter(Path::isAbsolute)
        .map(Path::normalize)
        .distinct()
        // An edit of ciphertext would break its checksum.
        .filter(file -> isFile(file) && !files.files().decrypted().containsKey(file))
        .toList();
  }

  /** The services that mount the file, by whether they may write to it. */
  Map<String, Boolean> mounting(Path file) {
    return read.written().stream()
        .flatMap(this::mounted)
        .filter(mount -> file.startsWith(mount.path))
        .collect(
            Collectors.toMap(
                mount -> mount.service, mount -> mount.writable, Boolean::logicalOr, TreeMap::new));
  }

  boolean isComposeSecret(Path file) {
    return read.written().stream()
        .flatMap(project ->
            project
                .model()
                .path("secrets")
                .propertyStream()
                .flatMap(secret ->
                    inSource(project, List.of("secrets", secret.getKey(), "file")).stream()))
        .anyMatch(file::equals);
  }

  private Stream<Mount> mounted(Project project) {
    List<Mount> mounts = new ArrayList<>();
    project
        .model()
        .path("services")
        .forEachEntry((service, definition) -> {
          JsonNode volumes = definition.path("volumes");
          for (int at = 0; at < volumes.size(); at++) {
            boolean writable = !volumes.path(at).path("read_only").asBoolean();
            inSource(
                    project,
                    List.of("services", service, "volumes", Integer.toString(at), "source"))
                .ifPresent(path -> mounts.add(new Mount(service, path, writable)));
          }
          for (String section : List.of("configs", "secrets")) {
            definition
                .path(section)
                .forEach(use ->
                    inSource(project, List.of(section, use.path("source").asText(), "file"))
                        .ifPresent(path -> mounts.add(new Mount(service, path, false))));
          }
        });
    return mounts.stream();
  }

  private Optional<Path> inSource(Project project, List<String> place) {
    String text = Json.at(project.model(), place).asText();
    return read.files().isOnHost()
        ? Optional.of(text).filter(path -> path.startsWith("/")).map(HostTree::path)
        : project.provenance().localPath(place);
  }

  private boolean isFile(Path path) {
    try {
      return read.files().tree().isFile(path);
    } catch (DriftlineException e) {
      return false; // the stack's verdict says what cannot be read
    }
  }

  /** A path of the source that a service mounts. */
  private final class Mount {
    final String service;
    final Path path;
    final boolean writable;

    Mount(String service, Path path, boolean writable) {
      this.service = service;
      this.path = path;
      this.writable = writable;
    }

    Stream<Path> files() {
      if (isFile(path)) {
        return Stream.of(path);
      }
      if (!path.startsWith(read.files().projectFolder())) {
        return Stream.empty();
      }
      return (read.files().isOnHost()
              ? read.files().tree().filesUnder(path).stream()
              : below(path, DEEPEST))
          .filter(file -> SETTINGS.matcher(String.valueOf(file.getFileName())).matches())
          .limit(MOST_IN_A_FOLDER);
    }

    private Stream<Path> below(Path folder, int depth) {
      try {
        List<Path> children = depth == 0 ? List.of() : read.files().tree().children(folder);
        return children.size() > MOST_IN_A_FOLDER
            ? Stream.empty()
            : children.stream()
                .flatMap(child -> isFile(child) ? Stream.of(child) : below(child, depth - 1));
      } catch (DriftlineException e) {
        return Stream.empty(); // such as a database's own folder
      }
    }
  }
}
