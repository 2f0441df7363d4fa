package dev.driftline.cli;

import dev.driftline.demo.DemoFleet;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.fleet.Scope;
import dev.driftline.model.DriftlineException;
import dev.driftline.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code status}, {@code diff} and {@code plan} share. */
final class ReadOptions {
  static final String EXIT_CODES =
      "%nExit codes:%n"
          + "  0  Everything is in sync%n"
          + "  1  Something is drifted or missing%n"
          + "  2  A host or a stack could not be read, or the input is wrong";

  @Mixin private final ScopeOptions scope = new ScopeOptions();
  @Mixin private final FormatOption format = new FormatOption();

  @Parameters(paramLabel = "STACK", description = "Default: all stacks.")
  private List<String> stacks = new ArrayList<>();

  @Option(
      names = "--snapshot",
      paramLabel = "FILE",
      description = "Read this output of 'driftline snapshot' in place of the hosts.")
  private @Nullable String snapshot;

  @Option(names = "--demo", description = "Read the recorded fleet that ships with Driftline.")
  private boolean demo;

  Scope scope() {
    return scope.of(stacks);
  }

  boolean json() {
    return format.json();
  }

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
