package dev.driftline.app.setup;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Slashes;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.SourceTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A folder of a source that holds a compose file.
 *
 * @param path from the top of the source, with forward slashes
 * @param project the name that Compose would give it
 * @param files those that Compose would load
 */
record Candidate(
    Path folder, String path, String project, Set<String> services, List<String> files) {
  private static final int DEEPEST = 5;
  private static final int MOST_FOLDERS = 20_000;
  private static final Set<String> SKIPPED = Set.of("node_modules", "vendor", "target", "venv");

  static List<Candidate> in(SourcePlace.Opened source) {
    List<Candidate> found = new ArrayList<>();
    List<Path> level = List.of(source.root());
    for (int depth = 0, seen = 0; depth <= DEEPEST && !level.isEmpty(); depth++) {
      seen += level.size();
      if (seen > MOST_FOLDERS) {
        throw new DriftlineException(
            "There are more than "
                + MOST_FOLDERS
                + " folders here. Choose one nearer to the compose files.");
      }
      level.stream()
          .filter(folder ->
              ComposeLoader.DEFAULT_FILES.stream()
                  .anyMatch(name -> isFile(source.tree(), folder.resolve(name))))
          .forEach(folder -> found.add(read(source, folder)));
      level = level.stream().flatMap(folder -> subfolders(source.tree(), folder)).toList();
    }
    return found;
  }

  private static Candidate read(SourcePlace.Opened source, Path folder) {
    String path = folder.equals(source.root()) ? "." : Slashes.relative(source.root(), folder);
    LoadRequest request =
        new LoadRequest(
            folder,
            false,
            null,
            List.of(),
            List.of(),
            null,
            Map.of(),
            List.of(),
            new HostPaths.Elsewhere("/", "/"));
    try {
      Project project = ComposeLoader.load(request, source.tree());
      Set<String> services = new HashSet<>(project.inactiveServices());
      project.services().fieldNames().forEachRemaining(services::add);
      return new Candidate(
          folder,
          path,
          project.name(),
          services,
          project.files().stream().map(file -> folder.relativize(file).toString()).toList());
    } catch (DriftlineException e) {
      // It may lack only its .env. Once it is a stack, its verdict says what is wrong.
      return new Candidate(folder, path, projectName(folder), Set.of(), List.of());
    }
  }

  /** What Compose makes of a folder's name. */
  static String projectName(Path folder) {
    String name =
        String.valueOf(folder.getFileName())
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9_-]", "")
            .replaceFirst("^[_-]+", "");
    return name.isEmpty() ? "stack" : name;
  }

  static boolean isFile(SourceTree tree, Path file) {
    try {
      return tree.isFile(file);
    } catch (DriftlineException e) {
      return false; // a link out of the repository
    }
  }

  private static Stream<Path> subfolders(SourceTree tree, Path folder) {
    try {
      return tree.children(folder).stream()
          .filter(child ->
              !String.valueOf(child.getFileName()).startsWith(".")
                  && !SKIPPED.contains(String.valueOf(child.getFileName())))
          .filter(
              child -> !Files.isSymbolicLink(child) && tree.holds(child) && tree.isDirectory(child))
          .toList()
          .stream();
    } catch (DriftlineException e) {
      return Stream.empty(); // such as a database's own folder, which only root may read
    }
  }
}
