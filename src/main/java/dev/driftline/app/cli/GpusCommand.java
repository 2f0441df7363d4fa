package dev.driftline.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.options.SurveyOptions;
import dev.driftline.app.cli.options.SurveyOutput;
import dev.driftline.app.cli.output.Badges;
import dev.driftline.app.cli.output.Line;
import dev.driftline.app.cli.output.ReportJson;
import dev.driftline.app.cli.output.Table;
import dev.driftline.app.cli.output.Tone;
import dev.driftline.base.Json;
import dev.driftline.drift.survey.GpuMap;
import dev.driftline.drift.survey.GpuReport;
import dev.driftline.drift.survey.StackFinding;
import dev.driftline.fleet.Fleet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code driftline gpus}. */
@Command(
    name = "gpus",
    description = "Show who is declared on each GPU, and who holds it.",
    footer = {
      "%nExamples:",
      "  driftline gpus",
      "  driftline gpus --host gpu --check",
      "%nExit codes:%n  0  No warning%n  1  A warning%n  2  A host could not be read, or the input is wrong"
    })
final class GpusCommand extends Subcommand {
  @Mixin private final SurveyOptions options = new SurveyOptions();

  @Option(
      names = "--check",
      description = "Also run nvidia-smi in each running container that holds an NVIDIA GPU.")
  private boolean check;

  @Override
  public Integer call() {
    try (Fleet fleet = options.open(invocation())) {
      GpuReport all = fleet.survey().gpus(options.hosts(), check);
      List<GpuMap> maps =
          all.maps().stream()
              .map(map ->
                  new GpuMap(
                      map.host(),
                      map.inventory(),
                      map.devices().stream().filter(this::wanted).toList()))
              .toList();
      List<StackFinding> findings = all.findings().stream().filter(options::includes).toList();
      if (options.json()) {
        terminal()
            .json(
                SurveyOutput.json(all.hosts(), findings)
                    .set("maps", ReportJson.array(maps, GpusCommand::json)));
      } else {
        maps.forEach(map -> terminal().print(lines(terminal().badges(), map)));
        terminal().print(SurveyOutput.lines(terminal().badges(), all.hosts(), findings));
      }
      return SurveyOutput.exitCode(all.hosts(), findings);
    }
  }

  private boolean wanted(GpuMap.Device device) {
    return options.includes(
        Stream.concat(
            device.declared().stream(), device.holders().stream().map(GpuMap.Holder::owner)));
  }

  private static List<Line> lines(Badges badges, GpuMap map) {
    List<Line> lines =
        new ArrayList<>(
            List.of(
                Line.of(Tone.STRONG, map.host())
                    .plus(
                        Tone.QUIET,
                        "  "
                            + (map.inventory() == null
                                ? GpuMap.UNKNOWN_INVENTORY
                                : "inventory from " + map.inventory()))));
    Table table = new Table().heading("DEVICE", "ON HOST", "DECLARED", "HELD BY");
    for (GpuMap.Device device : map.devices()) {
      List<Line> holders = device.holders().stream().map(GpusCommand::holder).toList();
      Line presence =
          switch (device.presence()) {
            case PRESENT -> badges.good(device.presence().label());
            case ABSENT -> badges.bad(device.presence().label());
            case UNKNOWN -> Line.of(Tone.QUIET, "? " + device.presence().label());
          };
      table.row(
          Line.of(device.id())
              .plus(Tone.QUIET, device.description().isEmpty() ? "" : "  " + device.description()),
          presence,
          SurveyOutput.listed(device.declared()),
          holders.isEmpty() ? Line.of(Tone.QUIET, "nothing") : holders.getFirst());
      holders.stream()
          .skip(1)
          .forEach(holder -> table.row(Line.EMPTY, Line.EMPTY, Line.EMPTY, holder));
    }
    lines.addAll(
        map.devices().isEmpty() ? List.of(Line.of("  Nothing reserves a GPU.")) : table.lines(2));
    lines.add(Line.EMPTY);
    return lines;
  }

  private static Line holder(GpuMap.Holder holder) {
    Tone tone =
        switch (holder.use()) {
          case RESERVED -> Tone.PLAIN;
          case WORKING -> Tone.GOOD;
          case FAILING -> Tone.BAD;
        };
    return Line.of(holder.container() + "  ")
        .plus(tone, holder.use().word())
        .plus(
            Tone.QUIET,
            " (" + holder.how() + (holder.check() == null ? "" : "; " + holder.check()) + ")");
  }

  private static ObjectNode json(GpuMap map) {
    return Json.object()
        .put("host", map.host())
        .put("inventory", map.inventory())
        .set(
            "devices",
            ReportJson.array(
                map.devices(),
                device ->
                    Json.object()
                        .put("id", device.id())
                        .put("description", device.description())
                        .put("presence", device.presence().word())
                        .put("pinned_twice", device.pinnedTwice())
                        .<ObjectNode>set("declared", Json.array(device.declared()))
                        .set(
                            "holders",
                            ReportJson.array(
                                device.holders(),
                                holder ->
                                    Json.object()
                                        .put("container", holder.container())
                                        .put("owner", holder.owner())
                                        .put("how", holder.how())
                                        .put("use", holder.use().word())
                                        .put("check", holder.check())))));
  }
}
