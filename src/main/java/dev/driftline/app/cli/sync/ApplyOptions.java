package dev.driftline.app.cli.sync;

import dev.driftline.app.cli.options.ChangeOptions;
import dev.driftline.app.cli.options.Invocation;
import dev.driftline.app.cli.options.ScopeOptions;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.drift.plan.Plan;
import dev.driftline.fleet.Fleet;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code sync} and {@code redeploy} share. */
final class ApplyOptions {
  static final String EXIT_CODES =
      "%nCtrl-C undoes what has not settled, and skips the rest.%n"
          + "%nExit codes:%n"
          + "  0  Everything ended in sync%n"
          + "  1  A step failed, drift remains, or you said no%n"
          + "  2  A host or a stack could not be read, the input is wrong, or --yes is needed";

  @Mixin private final ScopeOptions scope = new ScopeOptions();
  @Mixin private final ChangeOptions changes = new ChangeOptions();
  @Mixin private final TimingOptions timing = new TimingOptions();
  @Mixin private final FormatOption format = new FormatOption();

  @Option(
      names = {"-y", "--yes"},
      description =
          "Do not ask before applying the plan, or before reverting a failed replacement.")
  private boolean yes;

  int run(Invocation invocation, List<String> stacks, boolean redeploy) {

    try (Fleet fleet = invocation.toChange()) {
      List<Plan> plans = changes.plan(fleet, scope.of(stacks), redeploy);
      return new SyncRun(fleet, invocation.terminal(), timing.timing(), yes, format.json())
          .run(plans);
    }
  }
}
