package dev.driftline.fleet;

import dev.driftline.compose.ComposeLoader;
import dev.driftline.compose.HostPaths;
import dev.driftline.compose.LoadRequest;
import dev.driftline.compose.Project;
import dev.driftline.source.SourceFiles;
import dev.driftline.workspace.StackConfig;
import java.nio.file.Path;
import java.util.List;

/** One stack's files, ready to be loaded for one host. */
record StackFiles(StackConfig config, SourceFiles files) {

  Project load(HostPaths hostPaths) {
    List<String> envFiles = config.envFiles();
    LoadRequest request =
        new LoadRequest(
            config.folder(),
            false,
            config.project(),
            resolved(config.files()),
            List.of(),
            envFiles == null ? null : resolved(envFiles),
            config.environment(),
            config.profiles(),
            hostPaths);
    return config.mode() == StackConfig.Mode.SWARM
        ? ComposeLoader.loadStack(request, files)
        : ComposeLoader.load(request, files);
  }

  /** As for Compose, the folder of the first file. */
  Path projectFolder() {
    return resolved(config.files()).stream()
        .findFirst()
        .map(Path::getParent)
        .orElse(config.folder());
  }

  private List<Path> resolved(List<String> names) {
    return names.stream().map(name -> config.folder().resolve(name).normalize()).toList();
  }
}
