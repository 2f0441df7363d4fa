package dev.driftline.mode.compose.translate;

import dev.driftline.actual.state.Inventory;
import dev.driftline.desired.source.SourceFiles;
import java.util.Map;

/**
 * What a translation needs to know besides the project.
 *
 * @param workingDir for the {@code working_dir} label
 * @param files for what a service names and the client must read, such as a seccomp profile
 * @param labels Driftline's own, for each container
 * @param defaultPlatform for a service that names none; empty for the host's own
 */
public record HostContext(
    Inventory inventory,
    String workingDir,
    SourceFiles files,
    Map<String, String> labels,
    String defaultPlatform) {
  public static final String DEFAULT_PLATFORM = "DOCKER_DEFAULT_PLATFORM";

  public HostContext(Inventory inventory, String workingDir, SourceFiles files) {
    this(inventory, workingDir, files, Map.of(), "");
  }
}
