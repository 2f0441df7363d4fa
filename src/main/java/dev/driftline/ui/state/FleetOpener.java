package dev.driftline.ui.state;

import dev.driftline.demo.DemoFleet;
import dev.driftline.fleet.Fleet;
import dev.driftline.model.Desk;
import dev.driftline.workspace.SourceAccess;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Gives the fleet that the window shows. It is asked at each refresh, off the window's thread. */
@FunctionalInterface
public interface FleetOpener {
  /** Returns {@code current} while that is still right, so that its connections are kept. */
  Fleet open(@Nullable Fleet current);

  /** The given workspace, or else the one that the commands would use, or else the local engine. */
  static FleetOpener workspace(Desk desk, @Nullable Path file) {
    return new WorkspaceOpener(desk, file, SourceAccess.of(desk, false));
  }

  static FleetOpener demo(Desk desk) {
    return current -> current == null ? DemoFleet.open(desk) : current;
  }
}
