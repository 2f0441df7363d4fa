package dev.driftline.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.StackArgument;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Line;
import dev.driftline.app.cli.output.SourceJson;
import dev.driftline.app.cli.output.Tone;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.base.yaml.YamlWriter;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.RenderedFile;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code driftline explain source}. */
@Command(
    name = "source",
    description =
        "Print a stack's files and generators as one file, with secrets masked, and say where each service came from.",
    footer = {
      "%nExample:",
      "  driftline explain source shop --host edge",
      "%nExits 0, or 2 if the files do not load or the host cannot be read."
    })
final class ExplainSourceCommand extends Subcommand {

  @Mixin private final FormatOption format = new FormatOption();

  @Mixin private final StackArgument stack = new StackArgument();

  @Option(names = "--host", paramLabel = "HOST", description = "Needed if the stack is on several.")
  private @Nullable String host;

  @Override
  public Integer call() {
    Workspace workspace = invocation().workspaceWith(stack);
    StackId id = stack.onOneHost(workspace, host).id();
    StackReport report;
    try (Fleet fleet = invocation().live(workspace)) {
      report = fleet.read(Scope.of(id)).stack(id).orElseThrow();
    }
    RenderedFile rendered = report.details().rendered();
    if (rendered == null) {
      throw new DriftlineException(report.findings().getFirst().message());
    }
    report.findings().stream()
        .filter(finding -> finding.kind() == Kind.SOURCE && finding.level() == Level.WARNING)
        .forEach(finding -> terminal().tell(finding.message()));
    if (format.json()) {
      ObjectNode json =
          FormatOption.document()
              .put("name", id.name())
              .put("host", id.host())
              .setAll(SourceJson.of(report.details()));
      ObjectNode services = json.putObject("services");
      rendered.contributors().forEach((service, from) -> services.set(service, Json.array(from)));
      terminal().json(json.set("rendered", rendered.masked()));
    } else {
      Optional.ofNullable(report.details().revision())
          .ifPresent(revision ->
              terminal()
                  .print(
                      Line.of(
                          Tone.QUIET,
                          "# " + revision.ref() + " at " + revision.commit().describe())));
      rendered
          .contributors()
          .forEach((service, from) ->
              terminal()
                  .print(Line.of(Tone.QUIET, "# " + service + ": " + String.join(", ", from))));
      terminal().document(YamlWriter.write(rendered.masked()));
    }
    return ExitCode.OK;
  }
}
