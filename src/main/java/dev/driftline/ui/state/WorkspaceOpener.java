package dev.driftline.ui.state;

import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.model.Desk;
import dev.driftline.workspace.SourceAccess;
import dev.driftline.workspace.Workspace;
import dev.driftline.workspace.Workspaces;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Opens the given workspace, or else the one that the commands would use, or else the local engine.
 */
public record WorkspaceOpener(Desk desk, @Nullable Path file, SourceAccess access)
    implements FleetOpener {
  @Override
  public Fleet open(@Nullable Fleet current) {
    access.repositories().expire();
    Path inUse = current == null || file != null ? file : current.workspace().file();
    Workspace workspace =
        Workspaces.locate(desk, inUse)
            .map(found -> Workspaces.read(found, desk, access))
            .orElseGet(Workspace::implicit);
    return current != null && current.workspace().equals(workspace)
        ? current
        : Fleets.live(workspace, desk);
  }

  WorkspaceOpener previewing(Map<String, String> refs) {
    return new WorkspaceOpener(desk, file, access.previewing(refs));
  }
}
