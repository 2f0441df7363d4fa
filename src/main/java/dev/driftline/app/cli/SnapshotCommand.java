package dev.driftline.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.ScopeOptions;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.Escapes;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.fleet.Fleet;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code driftline snapshot}. */
@Command(
    name = "snapshot",
    description = "Print the hosts' state as JSON, with secrets masked.",
    footer = {
      "%nExample:",
      "  driftline snapshot > before.json",
      "  driftline status --snapshot before.json",
      "%nExits 0, or 2 if a host could not be read or the input is wrong."
    })
final class SnapshotCommand extends Subcommand {

  @Mixin private final ScopeOptions scope = new ScopeOptions();

  @Parameters(paramLabel = "STACK", description = "Only the hosts of these stacks.")
  private List<String> stacks = new ArrayList<>();

  @Option(names = "--format", paramLabel = "json", description = "A snapshot is always JSON.")
  private String format = "json";

  @Override
  public Integer call() {
    if (!format.equalsIgnoreCase("json")) {
      throw new DriftlineException("A snapshot has only one format: json.");
    }
    try (Fleet fleet = invocation().live(invocation().workspaceOrDefaultEngine())) {
      JsonNode snapshot = fleet.snapshot(scope.of(stacks));
      terminal().json(snapshot);
      List<JsonNode> unread =
          snapshot.path("hosts").valueStream().filter(host -> host.hasNonNull("error")).toList();
      for (JsonNode host : unread) {
        String problem =
            Json.text(host.path("name")) + " is unreachable: " + Json.text(host.path("error"));
        terminal().tell(Escapes.line("driftline: " + problem));
      }
      return unread.isEmpty() ? ExitCode.OK : ExitCode.UNKNOWN;
    }
  }
}
