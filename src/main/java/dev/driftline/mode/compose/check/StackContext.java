package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Origin;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.Projects;
import dev.driftline.mode.compose.translate.DesiredStack;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a verdict on one compose stack rests on.
 *
 * @param neighbours every stack that the workspace declares on this engine, this one included
 * @param workingDir the folder on the host that the stack runs from
 * @param buildDigests by service, for those whose build context could be read
 */
public record StackContext(
    StackConfig config,
    DesiredStack desired,
    LiveHost host,
    Projects projects,
    List<StackConfig> neighbours,
    String workingDir,
    Map<String, String> buildDigests,
    ManagedFiles managedFiles,
    List<DroppedFile> droppedFiles) {

  public String project() {
    return config.project();
  }

  public Inventory inventory() {
    return host.inventory();
  }

  public @Nullable Origin origin(String... path) {
    return desired.project().provenance().origin(List.of(path)).orElse(null);
  }
}
