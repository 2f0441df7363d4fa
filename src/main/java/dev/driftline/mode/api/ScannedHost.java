package dev.driftline.mode.api;

import dev.driftline.actual.backup.DataProbe;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.DesktopPaths;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Computer;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.check.WorkingDirs;
import dev.driftline.drift.secrets.SecretNames;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A host as one scan found it, before any stack's own reads.
 *
 * @param engine null for a recording
 * @param neighbours every stack that the workspace declares on this engine
 */
public record ScannedHost(
    String name,
    @Nullable Engine engine,
    DataProbe probe,
    LiveHost running,
    Projects projects,
    List<StackConfig> neighbours,
    SecretNames names,
    Computer computer) {
  public Inventory inventory() {
    return running.inventory();
  }

  /** For a stack that runs from {@code workingDir}, if that is known. */
  public HostPaths paths(@Nullable String workingDir, StackFiles files) {
    if (files.isOnHost()) {
      String folder = Objects.requireNonNullElse(workingDir, files.ownFolder());
      return new HostPaths.OnHost(
          DesktopPaths.onHost(folder),
          WorkingDirs.home(projects.members(files.config().project()), folder).orElse(null));
    }
    return Computer.isWindows() && files.ownFolder().equals(workingDir)
        ? new HostPaths.Local(computer.home())
        : new HostPaths.Elsewhere(
            workingDir, inventory().local() ? computer.home().toString() : null);
  }
}
