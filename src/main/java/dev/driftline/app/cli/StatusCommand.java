package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.ReadOptions;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.ReportJson;
import dev.driftline.app.cli.output.StatusText;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.export.DriftReport;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code driftline status}. */
@Command(
    name = "status",
    description = "Say whether each stack is in sync and healthy, and why not.",
    footer = {
      "%nExamples:",
      "  driftline status",
      "  driftline status shop --host edge --format json",
      ReadOptions.EXIT_CODES
    })
final class StatusCommand extends Subcommand {
  private enum Format {
    TEXT,
    JSON,
    MARKDOWN
  }

  private enum Threshold {
    PROGRESSING,
    STOPPED,
    DEGRADED
  }

  @Mixin private final ReadOptions options = new ReadOptions();

  @Option(names = "--format", paramLabel = "text|json|markdown", description = "Default: text.")
  private Format format = Format.TEXT;

  @Option(
      names = "--check-updates",
      description = "Also ask the registries for newer images, as 'updates' does.")
  private boolean checkUpdates;

  @Option(
      names = "--fail-on",
      paramLabel = "HEALTH",
      description = "Also exit 1 on this health or worse: progressing, stopped or degraded.")
  private @Nullable Threshold failOn;

  @Override
  public Integer call() {
    try (Fleet fleet = options.open(invocation(), invocation()::workspaceOrDefaultEngine)) {
      Scope scope = options.scope();
      Report report = checkUpdates ? fleet.checkForUpdates(scope).report() : fleet.read(scope);
      switch (format) {
        case TEXT -> terminal().print(new StatusText(terminal().badges()).lines(report));
        case JSON -> terminal().json(new ReportJson(false).report(report));
        case MARKDOWN -> terminal().document(DriftReport.markdown(report));
      }
      // A check that runs in the wrong folder has compared nothing, and must not pass.
      if (fleet.known().equals(Workspace.implicit())) {
        return ExitCode.UNKNOWN;
      }
      boolean unwell = report.stacks().stream().anyMatch(stack -> fails(stack, scope));
      return Math.max(ExitCode.of(report), unwell ? ExitCode.DRIFT : ExitCode.OK);
    }
  }

  /** A parked stack is meant to be stopped, and an unmanaged one counts only if it was named. */
  private boolean fails(StackReport stack, Scope scope) {
    return failOn != null
        && stack.health().compareTo(Health.valueOf(failOn.name())) >= 0
        && !(stack.health() == Health.STOPPED && stack.sync() == SyncState.IN_SYNC)
        && (stack.sync() != SyncState.UNMANAGED || !scope.stacks().isEmpty());
  }
}
