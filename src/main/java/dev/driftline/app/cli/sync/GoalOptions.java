package dev.driftline.app.cli.sync;

import dev.driftline.app.cli.options.ChangeOptions;
import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.Invocation;
import dev.driftline.app.cli.options.StackArgument;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Terminal;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the commands share that take one stack to another goal than its files. */
final class GoalOptions {
  static final String EXIT_CODES =
      "%nExit codes:%n"
          + "  0  It is done, or --dry-run showed the plan%n"
          + "  1  A step failed, something was left alone, or you said no%n"
          + "  2  No plan can be made, the input is wrong, or --yes is needed";

  @Mixin private final TimingOptions timing = new TimingOptions();
  @Mixin private final FormatOption format = new FormatOption();

  @Mixin private final StackArgument stack = new StackArgument();

  @Option(names = "--host", paramLabel = "HOST", description = "Only this host. Repeatable.")
  private Set<String> hosts = new LinkedHashSet<>();

  @Option(names = "--dry-run", description = "Show the plan, and change nothing.")
  private boolean dryRun;

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask before applying the plan.")
  private boolean yes;

  @Option(names = "--accept-no-backup", description = ChangeOptions.NO_BACKUP)
  private boolean acceptNoBackup;

  PlanOptions toward(Goal goal) {
    return PlanOptions.SYNC.with(Flag.ACCEPT_NO_BACKUP, acceptNoBackup).toward(goal);
  }

  /** For what must not reach several hosts by accident. */
  StackId onOneHost(Fleet fleet) {
    if (hosts.size() > 1) {
      throw new DriftlineException("Name one host.");
    }
    return stack.onOneHost(discovered(fleet), hosts.stream().findFirst().orElse(null)).id();
  }

  boolean namesHosts() {
    return !hosts.isEmpty();
  }

  Scope scope() {
    return new Scope(Set.of(stack.name()), hosts, Set.of());
  }

  /** The stack on each host that was asked about. Throws if there is none. */
  List<StackId> declaredIn(Fleet fleet) {
    return stack.in(discovered(fleet), List.copyOf(hosts)).stream().map(StackConfig::id).toList();
  }

  /** A host that might have the stack, and does not answer, is not passed over. */
  private Workspace discovered(Fleet fleet) {
    return fleet.discover(
        scope(),
        (host, why) -> {
          throw new DriftlineException(
              "Host " + host + " cannot be read. " + why + " To leave it out, use --host.");
        });
  }

  int run(Invocation invocation, Function<Fleet, List<Plan>> planner) {

    Terminal terminal = invocation.terminal();
    try (Fleet fleet = invocation.toChange()) {
      List<Plan> plans = planner.apply(fleet);
      if (!dryRun) {
        return new SyncRun(fleet, terminal, timing.timing(), yes, format.json()).run(plans);
      }
      PlanCommand.show(plans, terminal, format.json());
      return plans.stream().anyMatch(plan -> plan.before().sync() == SyncState.UNKNOWN)
          ? ExitCode.UNKNOWN
          : ExitCode.OK;
    }
  }
}
