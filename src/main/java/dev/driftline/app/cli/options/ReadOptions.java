package dev.driftline.app.cli.options;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Log;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Report;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** What {@code status}, {@code diff} and {@code plan} share. */
public final class ReadOptions {
  public static final String EXIT_CODES =
      "%nExit codes:%n"
          + "  0  Everything is in sync%n"
          + "  1  Something is drifted or missing%n"
          + "  2  A host or a stack could not be read, or the input is wrong";

  @Mixin private final ScopeOptions scope = new ScopeOptions();

  @Mixin private final FleetOptions fleet = new FleetOptions();

  @Parameters(paramLabel = "STACK", description = "Default: all stacks.")
  private List<String> stacks = new ArrayList<>();

  public Scope scope() {
    return scope.of(stacks);
  }

  /** For the stacks that were named, also what their containers wrote outside their mounts. */
  public Report withDetails(Report report, Fleet fleet) {
    if (stacks.isEmpty() || fleet.recorded()) {
      return report;
    }
    try {
      Map<StackId, List<Finding>> notes = fleet.ownFiles(scope());
      return new Report(
          report.hosts(),
          report.stacks().stream()
              .map(stack -> stack.plus(notes.getOrDefault(stack.id(), List.of())))
              .toList());
    } catch (DriftlineException e) {
      Log.debug("the containers' own files were not listed: {}", e);
      return report;
    }
  }

  public Fleet open(Invocation invocation, Supplier<Workspace> workspace) {
    return fleet.open(invocation, workspace);
  }
}
