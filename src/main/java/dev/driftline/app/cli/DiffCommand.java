package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.ReadOptions;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.DiffText;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.ReportJson;
import dev.driftline.drift.report.Report;
import dev.driftline.fleet.Fleet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code driftline diff}. */
@Command(
    name = "diff",
    description = "Show desired beside actual, field by field.",
    footer = {
      "%nExamples:",
      "  driftline diff shop",
      "  driftline diff shop --service web --all",
      ReadOptions.EXIT_CODES
    })
final class DiffCommand extends Subcommand {

  @Mixin private final ReadOptions options = new ReadOptions();
  @Mixin private final FormatOption format = new FormatOption();

  @Option(names = "--all", description = "Also show the fields that match, and who owns what.")
  private boolean all;

  @Override
  public Integer call() {
    try (Fleet fleet = options.open(invocation(), invocation()::workspace)) {
      Report report = options.withDetails(fleet.read(options.scope()), fleet);
      if (format.json()) {
        terminal().json(new ReportJson(true).report(report));
      } else {
        terminal().print(new DiffText(terminal().badges(), all).lines(report));
      }
      return ExitCode.of(report);
    }
  }
}
