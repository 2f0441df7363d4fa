package dev.driftline.app.cli.updates;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.ReadOptions;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Line;
import dev.driftline.app.cli.output.ReportJson;
import dev.driftline.app.cli.output.Table;
import dev.driftline.app.cli.output.Tone;
import dev.driftline.base.Ages;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.UpdateRules.Step;
import dev.driftline.feature.updates.ImageUpdates;
import dev.driftline.feature.updates.Update;
import dev.driftline.feature.updates.UpdateResults;
import dev.driftline.fleet.Fleet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code driftline updates}. */
@Command(
    name = "updates",
    description = {
      "List the newer images that the registries have. Nothing is pulled.",
      "With --offline, shows the results of the last check."
    },
    footer = {
      "%nExamples:",
      "  driftline updates",
      "  driftline updates wiki --format json",
      "%nExit codes:%n  0  Every image is current%n  1  An update is available%n  2  An image or a stack could not be checked, or the input is wrong"
    })
public final class UpdatesCommand extends Subcommand {
  @Mixin private final ReadOptions options = new ReadOptions();
  @Mixin private final FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    List<Update> updates;
    try (Fleet fleet =
        invocation().warnedOf(options.open(invocation(), invocation()::workspaceOrDefaultEngine))) {
      updates =
          invocation().offline() ? kept(fleet) : fleet.checkForUpdates(options.scope()).updates();
      if (updates.isEmpty() && fleet.known().stacks().isEmpty()) {
        throw new DriftlineException("There is no stack to check.");
      }
    }
    if (format.json()) {
      terminal()
          .json(
              FormatOption.document()
                  .set("updates", ReportJson.array(updates, UpdateResults::json)));
    } else {
      terminal().print(lines(ImageUpdates.of(updates)));
    }
    return updates.stream()
        .mapToInt(update ->
            switch (update.state()) {
              case CURRENT -> ExitCode.OK;
              case AVAILABLE -> ExitCode.DRIFT;
              case UNKNOWN -> ExitCode.UNKNOWN;
            })
        .max()
        .orElse(ExitCode.OK);
  }

  private List<Update> kept(Fleet fleet) {
    UpdateResults results = fleet.keptUpdates();
    List<StackId> asked =
        fleet.known().stacks().stream()
            .map(StackConfig::id)
            .filter(id -> options.scope().includes(id, ""))
            .toList();
    Map<StackId, Instant> imageless = new HashMap<>(results.imageless());
    // Nothing kept says which services such a stack has.
    imageless.keySet().retainAll(options.scope().services().isEmpty() ? asked : List.of());
    List<Update> kept =
        results.updates().stream()
            .filter(update -> options.scope().includes(update.stack(), update.service()))
            .toList();
    Instant oldest =
        Stream.concat(kept.stream().map(Update::checkedAt), imageless.values().stream())
            .min(Comparator.naturalOrder())
            .orElseThrow(() ->
                new DriftlineException(
                    "This has not been checked yet. Run once without --offline."));
    terminal().tell("Checked " + Ages.since(oldest) + ".");
    Stream<Update> unchecked =
        asked.stream()
            .filter(id ->
                !imageless.containsKey(id)
                    && kept.stream().noneMatch(update -> update.stack().equals(id)))
            .map(id -> Update.unread(id, "No result is kept for it."));
    return Stream.concat(kept.stream(), unchecked).toList();
  }

  private static List<Line> lines(List<ImageUpdates> rows) {
    Table table =
        new Table()
            .heading("IMAGE", "STATE", "RUNNING", "REBUILT", "PATCH", "MINOR", "MAJOR", "USED BY");
    List<Line> errors = new ArrayList<>();
    for (ImageUpdates row : rows) {
      Update update = row.first();
      Tone tone =
          switch (update.state()) {
            case CURRENT -> Tone.GOOD;
            case AVAILABLE -> Tone.ACCENT;
            case UNKNOWN -> Tone.CAUTION;
          };
      List<Line> cells = new ArrayList<>();
      cells.add(Line.of(row.name()));
      cells.add(Line.of(tone, update.state().word()));
      cells.add(
          Line.of(row.running()).plus(Tone.QUIET, row.age().isEmpty() ? "" : ", " + row.age()));
      Stream.of(Step.values())
          .forEach(
              step -> cells.add(row.offer(step).map(Line::of).orElse(Line.of(Tone.QUIET, "-"))));
      cells.add(Line.of(row.users()));
      table.row(cells.toArray(Line[]::new));
      if (update.error() != null) {
        errors.add(
            Line.of(Tone.CAUTION, (update.image().isEmpty() ? row.users() : row.name()) + ": ")
                .plus(update.error()));
      }
    }
    if (rows.isEmpty()) {
      return List.of(Line.of("No service pulls an image by its tag."));
    }
    return Stream.of(
            table.lines(0), errors.isEmpty() ? List.<Line>of() : List.of(Line.EMPTY), errors)
        .flatMap(List::stream)
        .toList();
  }
}
