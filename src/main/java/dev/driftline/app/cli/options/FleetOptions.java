package dev.driftline.app.cli.options;

import dev.driftline.app.demo.DemoFleet;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Chooses between the hosts themselves, a snapshot of them, and the demo. */
public final class FleetOptions {
  @Option(
      names = "--snapshot",
      paramLabel = "FILE",
      description = "Read this output of 'driftline snapshot' in place of the hosts.")
  private @Nullable String snapshot;

  @Option(names = "--demo", description = "Read the recorded fleet that ships with Driftline.")
  private boolean demo;

  /** {@code workspace} is asked for unless this is the demo, which brings its own. */
  public Fleet open(Invocation invocation, Supplier<Workspace> workspace) {
    if (demo || invocation.demo()) {
      if (snapshot != null || invocation.namedWorkspace() != null) {
        throw new DriftlineException("--demo goes with neither --snapshot nor --workspace.");
      }
      invocation.terminal().tell("This is the demo: a recorded fleet, not your hosts.");
      return DemoFleet.open(invocation.computer());
    }
    return snapshot == null
        ? Fleets.live(workspace.get(), invocation.computer())
        : Fleets.recorded(workspace.get(), invocation.path(snapshot), invocation.computer());
  }
}
