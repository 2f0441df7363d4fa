package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.StackArgument;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.Line;
import dev.driftline.base.Hold;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.Exemptions;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.keep.Difference;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code driftline hold}. */
@Command(
    name = "hold",
    description = {
      "Protect a hotfix from syncs until a time.",
      "This adds to holds in the workspace file. Once the hold expires, the field is drift again."
    },
    footer = {
      "%nExamples:",
      "  driftline hold shop web.mem_limit --until 2d --reason 'Leak, fix on its way'",
      "  driftline hold shop web.mem_limit --lift",
      "%nExits 0, or 2 if the field does not differ, the input is wrong or the workspace cannot be changed."
    })
final class HoldCommand extends Subcommand {

  @Mixin private final StackArgument stack = new StackArgument();

  @Parameters(
      index = "1",
      paramLabel = "FIELD",
      description = "SERVICE.FIELD, as in web.environment.MODE.")
  private String field = "";

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "Repeatable. Default: each host on which the field differs.")
  private List<String> hosts = new ArrayList<>();

  @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for whoever sees the hold.")
  private String reason = "";

  @Option(
      names = "--until",
      paramLabel = "WHEN",
      description = "When it expires: " + Hold.EXPIRY_FORMS + ".")
  private String until = "";

  @Option(names = "--lift", description = "End the hold now.")
  private boolean lift;

  @Override
  public Integer call() {
    Workspace workspace = invocation().workspaceWith(stack);
    List<StackConfig> chosen = stack.in(workspace, hosts);
    Exemptions exemptions =
        new Exemptions(Objects.requireNonNull(workspace.file()), invocation().computer());
    if (lift) {
      StackArgument.require(
          field,
          chosen.stream().flatMap(each -> each.holds().stream()).map(Hold::field).toList(),
          "Stack " + stack.name() + " has no hold on");
      chosen.forEach(each -> exemptions.lift(each.id(), field));
      terminal().print(Line.of(field + " is no longer held."));
      return ExitCode.OK;
    }
    Instant now = Instant.now();
    Hold hold = Hold.place(field, reason, until, now);
    for (StackId id : differing(workspace)) {
      exemptions.hold(id, hold);
      terminal().print(Line.of(field + " of " + id + ": " + hold.remark(now)));
    }
    return ExitCode.OK;
  }

  /** A hold on a misspelt field, or one that misses a host, would protect nothing. */
  private List<StackId> differing(Workspace workspace) {
    List<StackReport> reports;
    try (Fleet fleet = invocation().live(workspace)) {
      reports = fleet.read(new Scope(Set.of(stack.name()), Set.copyOf(hosts), Set.of())).stacks();
    }
    List<StackReport> affected =
        reports.stream()
            .filter(report ->
                report.sync() == SyncState.UNKNOWN
                    || Difference.in(report).stream().anyMatch(each -> each.name().equals(field)))
            .toList();
    (affected.isEmpty() ? reports : affected).forEach(report -> Difference.named(report, field));
    return affected.stream().map(StackReport::id).toList();
  }
}
