package dev.driftline.app.ui.state;

import dev.driftline.app.demo.DemoFleet;
import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.SourceAccess;
import dev.driftline.fleet.Fleet;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives the fleet that the window shows. It is asked at each refresh, off the window's thread. */
@FunctionalInterface
public interface FleetOpener {
  /** Returns {@code current} while that is still right, so that its connections are kept. */
  Fleet open(@Nullable Fleet current);

  /** Where that fleet's verdicts are kept between runs, if they are. */
  default Optional<LastKnown> lastKnown(Fleet fleet) {
    return Optional.empty();
  }

  /** The given workspace, or else the one that the commands would use, or else the local engine. */
  static FleetOpener workspace(Computer computer, @Nullable Path file) {
    return new WorkspaceOpener(computer, file, SourceAccess.of(computer, false));
  }

  static FleetOpener demo(Computer computer) {
    return current -> current == null ? DemoFleet.open(computer) : current;
  }
}
