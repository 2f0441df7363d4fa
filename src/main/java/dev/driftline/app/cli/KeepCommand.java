package dev.driftline.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.StackArgument;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Line;
import dev.driftline.app.cli.output.Tone;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.feature.keep.Difference;
import dev.driftline.fleet.Fleet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code driftline keep}. */
@Command(
    name = "keep",
    description = {
      "Write a live value back into the compose or env file.",
      "The edit is shown first, and is offered only if it brings exactly that field in sync. For a git source, it is a patch."
    },
    footer = {
      "%nExamples:",
      "  driftline keep shop web.environment.MODE --host edge",
      "  driftline keep shop web.image --patch image.patch",
      "%nExits 0 once it is written or with --dry-run, 1 if you said no, and 2 if the value cannot be kept or --yes is needed."
    })
final class KeepCommand extends Subcommand {

  @Mixin private final StackArgument stack = new StackArgument();
  @Mixin private final FormatOption format = new FormatOption();

  @Parameters(
      index = "1",
      paramLabel = "FIELD",
      description = "SERVICE.FIELD, as in web.environment.MODE; or all, as after a rollback.")
  private String field = "";

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "Whose value to keep. Needed if the stack has several hosts.")
  private @Nullable String host;

  @Option(
      names = "--patch",
      paramLabel = "FILE",
      description = "For a git source: write the patch to this new file.")
  private @Nullable String patchFile;

  @Option(names = "--dry-run", description = "Only show the edit.")
  private boolean dryRun;

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask before writing.")
  private boolean yes;

  @Override
  public Integer call() {
    Workspace workspace = invocation().workspaceWith(stack);
    StackId id = stack.onOneHost(workspace, host).id();
    try (Fleet fleet = invocation().live(workspace)) {
      return offer(fleet.draftKeeping(id, field));
    }
  }

  private int offer(SourceEdit keeping) {
    if (patchFile != null && keeping.patch().isEmpty()) {
      throw new DriftlineException(
          "--patch is for a file in a git source. This one can be written: leave --patch out.");
    }
    if (!format.json()) {
      terminal().print(Line.of(Tone.STRONG, keeping.origin().toString()));
      keeping
          .preview()
          .forEach(line ->
              terminal()
                  .print(
                      Line.of(
                          line.startsWith("+")
                              ? Tone.GOOD
                              : (line.startsWith("-") ? Tone.BAD : Tone.STRONG),
                          line)));
    }
    keeping.cautions().forEach(terminal()::tell);
    boolean written =
        !dryRun && (keeping.patch().isPresent() ? savePatch(keeping) : write(keeping));
    if (format.json()) {
      ObjectNode result =
          FormatOption.document()
              .put("file", keeping.origin().file().toString())
              .put("line", keeping.origin().line())
              .put("written", written)
              .put("patch", keeping.patch().orElse(null));
      result.set("preview", Json.array(keeping.preview()));
      terminal().json(result.set("cautions", Json.array(keeping.cautions())));
    }
    return written || dryRun ? ExitCode.OK : ExitCode.DRIFT;
  }

  private boolean write(SourceEdit keeping) {
    if (!yes && !terminal().interactive()) {
      throw new DriftlineException("Nothing was written. Add --yes to write this edit.");
    }
    if (!yes && !terminal().confirm("Write this edit?")) {
      return false;
    }
    keeping.write();
    terminal()
        .tell(
            "Wrote "
                + keeping.origin().file()
                + ". "
                + (field.equals(Difference.ALL) ? "What it changes" : field)
                + " is in sync, and nothing was restarted.");
    return true;
  }

  private boolean savePatch(SourceEdit keeping) {
    if (patchFile == null) {
      throw new DriftlineException(
          "The file is in a git source, which Driftline never changes. Add --patch FILE to get this edit as a patch.");
    }
    keeping.savePatch(invocation().path(patchFile));
    terminal()
        .tell(
            "Wrote "
                + patchFile
                + ". Use '"
                + keeping.patchCommand()
                + "' on it at the top of a checkout, then commit and push.");
    return true;
  }
}
