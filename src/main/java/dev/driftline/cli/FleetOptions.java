package dev.driftline.cli;

import dev.driftline.demo.DemoFleet;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.model.DriftlineException;
import dev.driftline.workspace.Workspace;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Chooses between the hosts themselves, a snapshot of them, and the demo. */
final class FleetOptions {
  @Option(
      names = "--snapshot",
      paramLabel = "FILE",
      description = "Read this output of 'driftline snapshot' in place of the hosts.")
  private @Nullable String snapshot;

  @Option(names = "--demo", description = "Read the recorded fleet that ships with Driftline.")
  private boolean demo;

  /** {@code workspace} is asked for unless this is the demo, which brings its own. */
  Fleet open(Invocation invocation, Supplier<Workspace> workspace) {
    if (demo || invocation.demo()) {
      if (snapshot != null || invocation.namedWorkspace() != null) {
        throw new DriftlineException("--demo goes with neither --snapshot nor --workspace.");
      }
      invocation.terminal().tell("This is the demo: a recorded fleet, not your hosts.");
      return DemoFleet.open(invocation.desk());
    }
    return snapshot == null
        ? Fleets.live(workspace.get(), invocation.desk())
        : Fleets.recorded(workspace.get(), invocation.path(snapshot), invocation.desk());
  }
}
