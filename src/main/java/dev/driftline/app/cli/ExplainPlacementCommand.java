package dev.driftline.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.FleetOptions;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Line;
import dev.driftline.app.cli.output.PlacementText;
import dev.driftline.app.cli.output.SwarmJson;
import dev.driftline.app.cli.output.Tone;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.report.swarm.PlacementReport;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code driftline explain placement}. */
@Command(
    name = "placement",
    description = "Show, for each swarm node, the filter that rejects a service's tasks.",
    footer = {
      "%nExamples:",
      "  driftline explain placement shop web",
      "  driftline explain placement shop web --planned",
      "%nExit codes:",
      "  0  Every task can be placed",
      "  1  A task cannot",
      "  2  The swarm could not be read, or the input is wrong"
    })
final class ExplainPlacementCommand extends Subcommand {

  @Mixin private final FleetOptions source = new FleetOptions();
  @Mixin private final FormatOption format = new FormatOption();

  @Parameters(index = "0", paramLabel = "STACK", description = "A stack that runs in a swarm.")
  private String stack = "";

  @Parameters(index = "1", paramLabel = "SERVICE", description = "One of its services.")
  private String service = "";

  @Option(names = "--host", paramLabel = "HOST", description = "Only this manager.")
  private List<String> hosts = new ArrayList<>();

  @Option(
      names = "--planned",
      description = "Place the tasks that a sync would ask for, not those that the service has.")
  private boolean planned;

  @Override
  public Integer call() {
    ArrayNode results = Json.array();
    int code = ExitCode.OK;
    for (StackReport report : reports()) {
      PlacementReport placement = placement(report);
      code = placement.fits() ? code : ExitCode.DRIFT;
      results
          .addObject()
          .put("name", stack)
          .put("host", report.id().host())
          .put("service", service)
          .set("placement", SwarmJson.placement(placement));
      if (!format.json()) {
        terminal()
            .print(
                Line.of(Tone.STRONG, service + " of " + report.id())
                    .plus("  " + placement.verdict()));
        terminal().print(new PlacementText(terminal().badges()).lines(placement));
      }
    }
    if (format.json()) {
      terminal().json(FormatOption.document().set("stacks", results));
    }
    return code;
  }

  private List<StackReport> reports() {
    Scope scope = new Scope(Set.of(stack), Set.copyOf(hosts), Set.of(service));
    try (Fleet fleet = invocation().warnedOf(source.open(invocation(), invocation()::workspace))) {
      return planned
          ? fleet.plan(scope, PlanOptions.SYNC).stream().map(Plan::before).toList()
          : fleet.read(scope).stacks();
    }
  }

  private PlacementReport placement(StackReport report) {
    String why =
        report.sync() == SyncState.UNKNOWN
            ? report.findings().getFirst().message()
            : report.id() + " does not run in a swarm, so no scheduler places it.";
    return report.services().stream()
        .filter(
            each -> each.name().equals(service) && !(planned && report.sync() == SyncState.UNKNOWN))
        .flatMap(each -> Stream.ofNullable(each.swarm()))
        .findFirst()
        .orElseThrow(() -> new DriftlineException(why))
        .placement();
  }
}
