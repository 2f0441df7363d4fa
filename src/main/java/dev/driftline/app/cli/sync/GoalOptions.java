package dev.driftline.app.cli.sync;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.Invocation;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Terminal;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.base.Suggestions;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code down} and {@code rollback} share. */
final class GoalOptions {
  static final String EXIT_CODES =
      "%nExit codes:%n"
          + "  0  It is done, or --dry-run showed the plan%n"
          + "  1  A step failed, something was left alone, or you said no%n"
          + "  2  No plan can be made, the input is wrong, or --yes is needed";

  @Mixin private final FormatOption format = new FormatOption();

  @Parameters(paramLabel = "STACK", description = "A stack of the workspace.")
  private String stack = "";

  @Option(names = "--host", paramLabel = "HOST", description = "Only this host. Repeatable.")
  private Set<String> hosts = new LinkedHashSet<>();

  @Option(names = "--dry-run", description = "Show the plan, and change nothing.")
  private boolean dryRun;

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask before applying the plan.")
  private boolean yes;

  boolean namesHosts() {
    return !hosts.isEmpty();
  }

  Scope scope() {
    return new Scope(Set.of(stack), hosts, Set.of());
  }

  /** The stack on each host that was asked about. Throws if there is none. */
  List<StackId> declaredIn(Workspace workspace) {
    List<StackId> all = workspace.stacks().stream().map(StackConfig::id).toList();
    List<StackId> found =
        all.stream()
            .filter(id -> id.name().equals(stack) && (hosts.isEmpty() || hosts.contains(id.host())))
            .toList();
    if (found.size() < Math.max(1, hosts.size())) {
      throw new DriftlineException(
          "The workspace has no stack \""
              + stack
              + "\""
              + (hosts.isEmpty()
                  ? "." + Suggestions.didYouMean(stack, all.stream().map(StackId::name).toList())
                  : " on " + String.join(" and ", hosts) + "."));
    }
    return found;
  }

  int run(Invocation invocation, Function<Fleet, List<Plan>> planner) {
    if (!invocation.access().previews().isEmpty()) {
      throw new DriftlineException("--ref only previews, with status, diff or plan.");
    }
    Terminal terminal = invocation.terminal();
    try (Fleet fleet = invocation.live(invocation.workspace())) {
      List<Plan> plans = planner.apply(fleet);
      if (!dryRun) {
        return new SyncRun(fleet, terminal, yes, format.json()).run(plans);
      }
      PlanCommand.show(plans, terminal, format.json());
      return plans.stream().anyMatch(plan -> plan.before().sync() == SyncState.UNKNOWN)
          ? ExitCode.UNKNOWN
          : ExitCode.OK;
    }
  }
}
