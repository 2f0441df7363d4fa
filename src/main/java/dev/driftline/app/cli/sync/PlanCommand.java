package dev.driftline.app.cli.sync;

import dev.driftline.app.cli.options.ChangeOptions;
import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.ReadOptions;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.PlanText;
import dev.driftline.app.cli.output.ReportJson;
import dev.driftline.app.cli.output.StatusText;
import dev.driftline.app.cli.output.Terminal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Report;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
public final class PlanCommand extends Subcommand {

  @Mixin private final ReadOptions options = new ReadOptions();
  @Mixin private final FormatOption format = new FormatOption();
  @Mixin private final ChangeOptions changes = new ChangeOptions();

  @Override
  public Integer call() {
    try (Fleet fleet = invocation().warnedOf(options.open(invocation(), invocation()::workspace))) {
      List<Plan> plans = changes.plan(fleet, options.scope(), false);
      show(plans, terminal(), format.json());
      List<HostReport> others = hostsWithoutAPlan(fleet, plans);
      new StatusText(terminal().badges())
          .troubles(others.stream().filter(host -> !host.reachable()).toList())
          .forEach(line -> terminal().tell(line.text(false)));
      return ExitCode.of(new Report(others, plans.stream().map(Plan::before).toList()));
    }
  }

  static void show(List<Plan> plans, Terminal terminal, boolean asJson) {
    if (asJson) {
      ReportJson json = new ReportJson(false);
      terminal.json(
          FormatOption.document()
              .set("stacks", ReportJson.array(plans, plan -> json.plan(plan, plan.before()))));
    } else {
      terminal.print(new PlanText(terminal.badges()).lines(plans));
    }
  }

  /** A host with no stack was asked about too, so it counts as it does for {@code status}. */
  private List<HostReport> hostsWithoutAPlan(Fleet fleet, List<Plan> plans) {
    Scope scope = options.scope();
    Set<String> hosts =
        new HashSet<>(scope.hosts().isEmpty() ? fleet.workspace().hosts().keySet() : scope.hosts());
    plans.forEach(plan -> hosts.remove(plan.stack().host()));
    return hosts.isEmpty() || !scope.stacks().isEmpty() || !scope.services().isEmpty()
        ? List.of()
        : fleet.read(new Scope(Set.of(), hosts, Set.of())).hosts();
  }
}
