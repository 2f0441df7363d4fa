package dev.driftline.desired.compose.load;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.tree.Host;
import dev.driftline.desired.compose.tree.Place;
import dev.driftline.desired.compose.tree.Sources;
import dev.driftline.desired.compose.tree.Variable;
import dev.driftline.desired.compose.tree.Variables;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds a project's compose files and env files, in the order in which Compose looks. */
public record Discovery(
    Path directory, List<Path> files, List<Path> namedEnvFiles, Variables variables) {
  public static final List<String> MAIN_NAMES =
      List.of("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml");
  static final List<String> OVERRIDE_NAMES =
      List.of(
          "compose.override.yml",
          "compose.override.yaml",
          "docker-compose.override.yml",
          "docker-compose.override.yaml");

  static Discovery of(LoadRequest request, Host host, Sources sources) {
    Path start = folderOf(request.files(), request);
    List<Path> named = namedEnvFiles(request);
    boolean implied =
        request.envFiles() == null
            && named.isEmpty()
            && !Set.of("1", "t", "true")
                .contains(
                    request
                        .environment()
                        .getOrDefault("COMPOSE_DISABLE_ENV_FILE", "")
                        .toLowerCase(Locale.ROOT));
    Variables variables =
        Variables.of(host).withFiles(implied ? dotEnv(start, sources) : named, sources);
    List<Path> files =
        request.files().isEmpty() ? find(request, variables, sources) : request.files();
    Path directory = folderOf(files, request);
    if (implied && !directory.equals(start)) {
      variables = variables.withFiles(dotEnv(directory, sources), sources);
    }
    return new Discovery(directory, files, named, variables);
  }

  /** The folder's {@code .env}, if it has one. */
  static List<Path> dotEnv(Path folder, Sources sources) {
    Path file = folder.resolve(".env");
    return sources.isEnvFile(file) ? List.of(file) : List.of();
  }

  private static Path folderOf(List<Path> files, LoadRequest request) {
    return files.isEmpty() || request.deployed() != null
        ? request.directory()
        : Objects.requireNonNullElse(files.getFirst().getParent(), request.directory());
  }

  private static List<Path> namedEnvFiles(LoadRequest request) {
    List<Path> given = request.envFiles();
    return given != null
        ? given
        : paths(request.environment().getOrDefault("COMPOSE_ENV_FILES", ""), ",", request);
  }

  private static List<Path> find(LoadRequest request, Variables variables, Sources sources) {
    if (request.generated().stream().anyMatch(LoadRequest.Generated::hidesFiles)) {
      return List.of();
    }
    Variable listed = variables.at(Place.LOCAL_PATH).get("COMPOSE_FILE");
    if (listed != null && !listed.value().isEmpty()) {
      String separator = variables.text("COMPOSE_PATH_SEPARATOR");
      return paths(listed.value(), separator.isEmpty() ? File.pathSeparator : separator, request);
    }
    for (Path folder = request.directory();
        folder != null;
        folder = request.searchParents() ? folder.getParent() : null) {
      List<Path> files = new ArrayList<>(first(MAIN_NAMES, folder, sources));
      if (!files.isEmpty()) {
        files.addAll(first(OVERRIDE_NAMES, folder, sources));
        return List.copyOf(files);
      }
    }
    if (request.generated().isEmpty()) {
      throw new DriftlineException(
          "There is no compose file in "
              + request.directory()
              + (request.searchParents() ? " or above it" : "")
              + ". Looked for "
              + String.join(", ", MAIN_NAMES)
              + ".");
    }
    return List.of();
  }

  private static List<Path> first(List<String> names, Path folder, Sources sources) {
    List<Path> found = new ArrayList<>(1);
    for (String name : names) {
      Path file = folder.resolve(name);
      if (!sources.isFile(file)) {
        continue;
      }
      if (found.isEmpty()) {
        found.add(file);
      } else {
        sources.warn(
            new Origin(file, 0),
            name + " is ignored, because " + found.getFirst().getFileName() + " comes first.");
      }
    }
    return found;
  }

  private static List<Path> paths(String list, String separator, LoadRequest request) {
    List<Path> paths = new ArrayList<>();
    for (String name : list.split(Pattern.quote(separator), -1)) {
      try {
        if (!name.isEmpty()) {
          paths.add(request.directory().resolve(name).normalize());
        }
      } catch (InvalidPathException e) {
        throw new DriftlineException(
            "COMPOSE_FILE or COMPOSE_ENV_FILES holds an invalid path: " + e.getReason() + ".", e);
      }
    }
    return List.copyOf(paths);
  }
}
