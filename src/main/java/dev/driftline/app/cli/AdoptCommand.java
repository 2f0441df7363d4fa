package dev.driftline.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.StackArgument;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Line;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.adopt.AdoptRequest;
import dev.driftline.feature.adopt.Adoption;
import dev.driftline.fleet.Fleet;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code driftline adopt}. */
@Command(
    name = "adopt",
    description = {
      "Write a compose file for an unmanaged project or container.",
      "Secrets go to a private .env, and the stack is added to the workspace. Nothing restarts, and no file is overwritten."
    },
    footer = {
      "%nExamples:",
      "  driftline adopt wiki --host edge --dry-run",
      "  driftline adopt old_redis --name cache --dir stacks/cache",
      "%nExits 0 if the new stack is in sync, 1 if it has drift, and 2 if nothing could be adopted."
    })
final class AdoptCommand extends Subcommand {

  @Mixin private final FormatOption format = new FormatOption();

  @Parameters(paramLabel = "NAME", description = "A Compose project, or a container of no project.")
  private String subject = "";

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "Where it runs. Needed if the workspace has several hosts.")
  private @Nullable String host;

  @Option(
      names = "--name",
      paramLabel = "STACK",
      description = "The new stack's name. Default: NAME.")
  private @Nullable String stack;

  @Option(
      names = "--dir",
      paramLabel = "FOLDER",
      description = "A new or empty folder. Default: STACK, beside the workspace file.")
  private @Nullable String folder;

  @Option(names = "--dry-run", description = "Print the compose file, and write nothing.")
  private boolean dryRun;

  @Override
  public Integer call() {
    Workspace workspace = invocation().workspace();
    Adoption adoption;
    try (Fleet fleet = invocation().live(workspace)) {
      adoption =
          fleet.draftAdoption(
              new AdoptRequest(
                  chosenHost(workspace),
                  subject,
                  stack,
                  folder == null ? null : invocation().path(folder)));
    }
    if (!dryRun) {
      adoption.write(invocation().computer());
    }
    if (format.json()) {
      terminal().json(json(adoption));
    } else {
      if (dryRun) {
        terminal().document(adoption.draft().compose());
      } else {
        adoption.files().forEach(file -> terminal().print(Line.of("Wrote " + file)));
        terminal()
            .print(
                Line.of(
                    "Added "
                        + adoption.stack()
                        + " to the workspace. "
                        + (adoption.inSync() ? "It is in sync, and nothing" : "Nothing")
                        + " was restarted."));
      }
      adoption.notes().forEach(terminal()::tell);
    }
    return adoption.inSync() ? ExitCode.OK : ExitCode.DRIFT;
  }

  private String chosenHost(Workspace workspace) {
    List<String> hosts = List.copyOf(workspace.hosts().keySet());
    if (host == null && hosts.size() != 1) {
      throw new DriftlineException("Say with --host where " + subject + " runs.");
    }
    String chosen = host == null ? hosts.getFirst() : host;
    StackArgument.require(chosen, hosts, "The workspace has no host");
    return chosen;
  }

  private JsonNode json(Adoption adoption) {
    ObjectNode result =
        FormatOption.document()
            .put("stack", adoption.stack().name())
            .put("host", adoption.stack().host())
            .put("sync", (adoption.inSync() ? SyncState.IN_SYNC : SyncState.DRIFTED).word())
            .put("written", !dryRun)
            .put("compose", adoption.draft().compose());
    result.set("files", Json.array(adoption.files().stream().map(Path::toString).toList()));
    result.set("secrets", Json.array(adoption.draft().secrets()));
    return result.set("notes", Json.array(adoption.notes()));
  }
}
