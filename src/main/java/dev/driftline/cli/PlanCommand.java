package dev.driftline.cli;

import dev.driftline.fleet.Fleet;
import dev.driftline.plan.Plan;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code driftline plan}. */
@Command(
    name = "plan",
    description = "Show what sync would do, and why. Changes nothing.",
    footer = {
      "%nExamples:",
      "  driftline plan",
      "  driftline plan shop --prune",
      ReadOptions.EXIT_CODES
    })
final class PlanCommand implements Callable<Integer> {
  private final Invocation invocation;

  @Mixin private final ReadOptions options = new ReadOptions();
  @Mixin private final ChangeOptions changes = new ChangeOptions();

  PlanCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Terminal terminal = invocation.terminal();
    try (Fleet fleet = options.open(invocation, invocation::workspace)) {
      List<Plan> plans = changes.plan(fleet, options.scope(), false);
      if (options.json()) {
        ReportJson json = new ReportJson(false);
        terminal.json(
            FormatOption.document()
                .set("stacks", ReportJson.array(plans, plan -> json.plan(plan, plan.before()))));
      } else {
        terminal.print(new PlanText(terminal.badges()).lines(plans));
      }
      return plans.stream()
          .mapToInt(plan -> ExitCode.of(plan.before().sync()))
          .max()
          .orElse(ExitCode.OK);
    }
  }
}
