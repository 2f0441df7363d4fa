package dev.driftline.check;

import dev.driftline.live.Inventory;
import dev.driftline.live.LiveHost;
import dev.driftline.model.Origin;
import dev.driftline.translate.DesiredStack;
import dev.driftline.workspace.StackConfig;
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
    HeldFiles heldFiles,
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
