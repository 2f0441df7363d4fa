package dev.driftline.desired.compose.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to load, in the terms of Compose's own flags. Paths are absolute.
 *
 * @param directory where Compose would be run
 * @param searchParents whether to look for a compose file above {@code directory}, as Compose does
 * @param files empty for what Compose would find
 * @param generated YAML to merge after the files; with any, the directory needs no compose file
 * @param envFiles null for {@code .env}
 * @param environment all that stands for the process's environment
 * @param deployed for a project that is known by its containers: their services, which count
 *     whatever their profiles. {@code directory} is then the project's, wherever its files lie.
 */
public record LoadRequest(
    Path directory,
    boolean searchParents,
    @Nullable String projectName,
    List<Path> files,
    List<Generated> generated,
    @Nullable List<Path> envFiles,
    Map<String, String> environment,
    List<String> profiles,
    HostPaths hostPaths,
    @Nullable Set<String> deployed) {
  public LoadRequest(
      Path directory,
      boolean searchParents,
      @Nullable String projectName,
      List<Path> files,
      List<Generated> generated,
      @Nullable List<Path> envFiles,
      Map<String, String> environment,
      List<String> profiles,
      HostPaths hostPaths) {
    this(
        directory,
        searchParents,
        projectName,
        files,
        generated,
        envFiles,
        environment,
        profiles,
        hostPaths,
        null);
  }

  /**
   * A compose document that is not a file. {@code name} stands for the file in origins.
   *
   * @param hidesFiles whether only the files that the request names are loaded beside it
   */
  public record Generated(String name, String yaml, boolean hidesFiles) {
    public Generated(String name, String yaml) {
      this(name, yaml, false);
    }
  }
}
