package dev.driftline.actual.backup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Slashes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a container wrote outside its mounts, less caches, logs and temporary files.
 *
 * @param files sorted; an empty folder may be among them where the engine does not show the layer
 * @param roots the fewest paths that hold just those files
 * @param folder where the layer lies on the host, if that is known
 */
public record Layer(
    String containerId, List<String> files, List<String> roots, @Nullable String folder) {
  private static final int NAMED = 6;
  private static final int ADDED = 1;
  private static final int DELETED = 2;

  private static final Pattern DISPOSABLE =
      Pattern.compile(
          """
          /(run|dev|proc|sys|var/(run|lock|log|lib/apt/lists))(/.*)?
          | .*/(tmp|cache|\\.cache|_cacache|__pycache__|logs)(/.*)?
          | .*\\.(log(\\.\\d+)?(\\.gz)?|pid|sock|tmp|pyc)
          | .*/\\.\\w+_history
          | /etc/(hosts|hostname|resolv\\.conf|mtab|ld\\.so\\.cache) | /\\.dockerenv | (/usr)?/sbin/docker-init
          | /(usr|lib|etc)/.*(nvidia|libcuda|libnv|nvcr).*
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  /** LevelDB, RocksDB and Kafka keep their data in numbered files of this name. */
  private static final Pattern WRITE_AHEAD_LOG =
      Pattern.compile("(?s)(?!/tmp/|/var/log/).*/\\d+\\.log");

  /**
   * From the engine's list of changes, which names every folder above a change too.
   *
   * @param others whether a path is not the container's own, such as a mount point
   * @param holdNothing picks the empty folders and sockets among some paths
   */
  public static Layer of(
      String containerId,
      JsonNode changes,
      Predicate<String> others,
      UnaryOperator<Set<String>> holdNothing) {
    Map<String, Integer> kinds = new HashMap<>();
    changes.forEach(change -> kinds.put(change.path("Path").asText(), change.path("Kind").asInt()));
    Set<String> folders = kinds.keySet().stream().map(Slashes::parent).collect(Collectors.toSet());
    Set<String> files = new TreeSet<>();
    Set<String> mixed = new HashSet<>();
    kinds.forEach((path, kind) -> {
      if (others.test(path) || (isDisposable(path) && !folders.contains(path))) {
        mixed.addAll(above(path));
      } else if (kind != DELETED && !folders.contains(path)) {
        files.add(path);
      }
    });
    files.removeAll(files.isEmpty() ? Set.of() : holdNothing.apply(files));
    Set<String> roots = new TreeSet<>();
    for (String file : files) {
      // The engine cannot spell a name that is not UTF-8, so its whole folder stands for it.
      String spelt =
          file.contains("\uFFFD")
              ? Slashes.parent(file.substring(0, file.indexOf('\uFFFD')))
              : file;
      roots.add(
          above(spelt).stream()
              .filter(folder -> kinds.getOrDefault(folder, 0) == ADDED && !mixed.contains(folder))
              .findFirst()
              .orElse(spelt));
    }
    Set<String> all = Set.copyOf(roots);
    roots.removeIf(root -> above(root).stream().anyMatch(all::contains));
    return new Layer(containerId, List.copyOf(files), List.copyOf(roots), null);
  }

  /** The folders that hold a path, the outermost first and without the root. */
  static List<String> above(String path) {
    List<String> folders = new ArrayList<>();
    for (int slash = path.indexOf('/', 1); slash > 0; slash = path.indexOf('/', slash + 1)) {
      folders.add(path.substring(0, slash));
    }
    return folders;
  }

  private static boolean isDisposable(String path) {
    return DISPOSABLE.matcher(path).matches() && !WRITE_AHEAD_LOG.matcher(path).matches();
  }

  public Layer lyingIn(@Nullable String place) {
    return new Layer(containerId, files, roots, place);
  }

  /** The files, or where there are many, the folders that hold them. */
  public String describe() {
    List<String> names = files.size() <= NAMED ? files : roots;
    return String.join(", ", names.stream().limit(NAMED).toList())
        + (names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : "");
  }
}
