package dev.driftline.app.ui.state;

import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.SourceAccess;
import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Opens the given workspace, or else the one that the commands would use, or else the local engine.
 */
public record WorkspaceOpener(Computer computer, @Nullable Path file, SourceAccess access)
    implements FleetOpener {
  @Override
  public Fleet open(@Nullable Fleet current) {
    access.repositories().expire();
    Path inUse = current == null || file != null ? file : current.workspace().file();
    Workspace workspace =
        Workspaces.locate(computer, inUse)
            .map(found -> Workspaces.read(found, computer, access))
            .orElseGet(Workspace::implicit);
    return current != null && current.workspace().equals(workspace)
        ? current
        : Fleets.live(workspace, computer);
  }

  @Override
  public Optional<LastKnown> lastKnown(Fleet fleet) {
    return fleet.workspace().file() == null || !access.previews().isEmpty()
        ? Optional.empty()
        : Optional.of(new LastKnown(StateFolder.of(computer), fleet.workspace()));
  }

  WorkspaceOpener previewing(Map<String, String> refs) {
    return new WorkspaceOpener(computer, file, access.previewing(refs));
  }
}
