package dev.driftline.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.Progress;
import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.StackArgument;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Line;
import dev.driftline.app.cli.output.ReportJson;
import dev.driftline.app.cli.output.Table;
import dev.driftline.base.Ages;
import dev.driftline.base.Amounts;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.fleet.Backups;
import dev.driftline.fleet.Fleet;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code driftline backups}. */
@Command(
    name = "backups",
    description = "List a stack's backups, the newest first, or print one as a tar archive.",
    footer = {
      "%nExamples:",
      "  driftline backups shop",
      "  driftline backups shop --export latest > shop.tar",
      "%nA backup lies on the same disk as its data. Export it to get it off that disk."
    })
final class BackupsCommand extends Subcommand {
  @Mixin private final StackArgument stack = new StackArgument();
  @Mixin private final FormatOption format = new FormatOption();

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "Only this host, which may be one that the stack has left. Repeatable.")
  private Set<String> hosts = new LinkedHashSet<>();

  @Option(
      names = "--service",
      paramLabel = "SERVICE",
      description = "Only the backups that hold this service's data. Repeatable.")
  private Set<String> services = new LinkedHashSet<>();

  @Option(
      names = "--export",
      paramLabel = "ID",
      description = "Print this backup, or the latest, as a tar archive.")
  private @Nullable String export;

  @Override
  public Integer call() {
    try (Fleet fleet = invocation().live(invocation().workspaceWith(stack))) {
      List<String> declared =
          stack.in(fleet.workspace(), List.of()).stream()
              .map(config -> config.id().host())
              .toList();
      List<StackId> places =
          (hosts.isEmpty() ? declared.stream() : hosts.stream())
              .map(host -> new StackId(stack.name(), host))
              .toList();
      if (export == null) {
        list(fleet.backups(), places);
      } else if (places.size() > 1) {
        throw new DriftlineException("Choose the host whose backup to export with --host.");
      } else {
        fleet.backups().export(places.getFirst(), export, terminal().binary(), Progress.NONE);
      }
      return ExitCode.OK;
    }
  }

  private void list(Backups backups, List<StackId> places) {
    ObjectNode document = FormatOption.document();
    ArrayNode all = document.putArray("backups");
    Table table = new Table().heading("ID", "HOST", "WHEN", "CAUSE", "SIZE", "HOLDS");
    for (StackId place : places) {
      for (Backup backup : backups.list(place)) {
        if (services.isEmpty()
            || backup.parts().stream().anyMatch(part -> services.contains(part.service()))) {
          all.add(json(place, backup));
          table.row(
              Line.of(backup.id()),
              Line.of(place.host()),
              Line.of(Ages.localTime(backup.at())),
              Line.of(backup.occasion()),
              Line.of(Amounts.roughBytes(backup.bytes())),
              Line.of(backup.describe()));
        }
      }
    }
    if (format.json()) {
      terminal().json(document);
    } else {
      terminal()
          .print(
              all.isEmpty() ? List.of(Line.of(stack.name() + " has no backup.")) : table.lines(0));
    }
  }

  private static ObjectNode json(StackId place, Backup backup) {
    ObjectNode json =
        Json.object()
            .put("id", backup.id())
            .put("stack", place.name())
            .put("host", place.host())
            .put("at", backup.at().truncatedTo(ChronoUnit.SECONDS).toString())
            .put("cause", backup.cause().word())
            .put("finished", backup.finished())
            .put("bytes", backup.bytes());
    return json.set(
        "parts",
        ReportJson.array(
            backup.contents(),
            part ->
                Json.object()
                    .put("folder", part.folder())
                    .put("service", part.service())
                    .put("target", part.source() == null ? null : part.target())
                    .put("bytes", part.bytes())));
  }
}
